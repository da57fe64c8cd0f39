import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { gleaner, PROGRAM, scratchFolder } from "../../test/gleaner.fixture.ts";
import { GleanerError } from "../basics/errors.ts";
import { countsCache, readCounts } from "../content/counts-cache.ts";
import { altoOf, metsOf } from "../formats/samples.fixture.ts";
import { TAR_BZ2, TEXT_BZ2, tarOf, ZEROS_BZ2, zipOf } from "../sources/archives/archives.fixture.ts";
import { openFile } from "../sources/open-file.ts";
import { listArchive } from "../sources/walk.ts";
import { collection } from "./import.fixture.ts";
import { ensureCounts } from "./stored-counts.ts";

const BOOKS = {
  "d/a.txt": "We sailed at dawn for the northern islands.\n",
  "d/b.txt": "The harvest was late in the valley that year.\n",
};
const ARCHIVES = {
  "deflated.zip": zipOf({ ...BOOKS, "__MACOSX/d/._a.txt": "x" }),
  "stored.zip": zipOf(BOOKS, { method: 0 }),
  "plain.tar": await tarOf(BOOKS),
  "books.tgz": gzipSync(await tarOf(BOOKS)),
  "books.tar.bz2": TAR_BZ2,
  download: zipOf(BOOKS),
  "nested.tar.gz": gzipSync(await tarOf({ "x.zip": zipOf({ "y.tar.bz2": TAR_BZ2 }) })),
};

test.each(Object.entries(ARCHIVES))("%s is read in place, and only once", async (name, bytes) => {
  const { add, ids, text, folder } = collection({ [name]: bytes });
  expect(await add()).toMatchObject({ read: 2, skipped: [] });
  expect([ids(), await text("b"), readdirSync(folder)]).toEqual([["a", "b"], BOOKS["d/b.txt"], [name]]);
  expect(await add()).toMatchObject({ read: 0, unchanged: 1 });
});

test("a compressed file is the file within it", async () => {
  const { add, ids, text } = collection({ "mdp.39015.txt.gz": gzipSync(BOOKS["d/b.txt"]), "two.txt.bz2": TEXT_BZ2 });
  await add();
  expect([ids(), await text("two")]).toEqual([["mdp.39015", "two"], BOOKS["d/a.txt"]]);
});

test("long and accented names, METS and a catalogue all work within an archive", async () => {
  const deep = `${"folder/".repeat(40)}Süden`;
  const { add, items, text, folder } = collection({
    "all.tar.gz": gzipSync(
      await tarOf({ [`${deep}/1.xml`]: altoOf("one"), [`${deep}/mets.xml`]: metsOf([["1.xml"]]) }),
    ),
    "catalogue.zip": zipOf({ "rows.csv": "id,title\nSüden,South\n" }),
  });
  await add(["all.tar.gz"], { catalogues: [join(folder, "catalogue.zip")] });
  expect([items(), await text("Süden")]).toMatchObject([[{ id: "Süden", title: "South" }], "one"]);
});

test("the cache comes back from an archive", async () => {
  const { add, project } = collection({ "b.tgz": ARCHIVES["books.tgz"] });
  await add();
  const before = readCounts(project, 2);
  countsCache(project).run("DELETE FROM counts");
  await ensureCounts(project);
  expect(readCounts(project, 2)).toEqual(before);
});

test("nothing is left in the temporary folder, even by a process that was killed", () => {
  const { pid } = spawnSync(process.execPath, ["-e", ""]);
  const folder = scratchFolder({ "b.tgz": ARCHIVES["books.tgz"], [`tmp/gleaner-scratch-${pid}/old`]: "" });
  const temporary = join(folder, "tmp");
  gleaner(folder, "init", "p");
  const env = { ...process.env, TMPDIR: temporary, TEMP: temporary };
  expect(spawnSync(process.execPath, [PROGRAM, "-C", "p", "import", "b.tgz"], { cwd: folder, env }).status).toBe(0);
  expect(readdirSync(temporary)).toEqual([]);
});

test("a compressed archive of many others stays at hand while they are read", async () => {
  const inner = await Promise.all(
    Array.from({ length: 100 }, async (_, at) => [
      `${at}.tgz`,
      gzipSync(await tarOf({ [`${at}.txt`]: "Some words." })),
    ]),
  );
  const { add } = collection({ "all.tgz": gzipSync(await tarOf(Object.fromEntries(inner))) });
  expect(await add()).toMatchObject({ newItems: 100, skipped: [] });
});

test("a download that broke off gives the books before the cut, and is named each time", async () => {
  const long = Array.from({ length: 60_000 }, (_, at) => (at * 7919).toString(36)).join(" ");
  const whole = gzipSync(await tarOf({ ...BOOKS, "d/c.txt": long, "d/d.txt": long }));
  const { add, ids } = collection({ "cut.tar.gz": whole.subarray(0, whole.length * 0.9) });
  for (let run = 0; run < 2; run++)
    expect((await add()).skipped).toMatchObject([{ problem: "it is cut short in d/d.txt" }]);
  expect(ids()).toEqual(["a", "b", "c"]);
});

const nest = (depth) =>
  depth === 0 ? BOOKS["d/a.txt"] : zipOf({ [depth === 1 ? "deep.txt" : "inner.zip"]: nest(depth - 1) });

test.each([
  ["up.zip", () => zipOf({ "../../out.txt": "words" }), /leads out of its archive/],
  ["link.tar", () => tarOf({ "link.txt": { type: "symlink", linkname: "../good.txt" } }), /link/],
  ["locked.zip", () => zipOf(BOOKS, { flags: 1 }), /password/],
  ["lzma.zip", () => zipOf(BOOKS, { method: 14 }), /another method/],
  ["claims-much.zip", () => zipOf(BOOKS, { claimedSize: 4e9 }), /400 times/],
  ["claims-little.zip", () => zipOf(BOOKS, { claimedSize: 5 }), /damaged/],
  ["zeros.txt.gz", () => Buffer.concat(Array(200).fill(gzipSync(Buffer.alloc(2 ** 20, "a ")))), /400 times/],
  ["zeros.tar.bz2", () => ZEROS_BZ2, /400 times/],
  ["deep.zip", () => nest(5), /nest more than 4 deep/],
  ["page.zip", () => "<html>Not found</html>".repeat(40), /neither a zip nor a tar/],
])("%s is refused, and the rest goes on", async (name, bytes, cause) => {
  const { add, ids, folder } = collection({ [`in/${name}`]: await bytes(), "good.txt": "Some words." });
  expect((await add()).skipped[0].problem).toMatch(cause);
  expect([ids(), existsSync(join(folder, "..", "out.txt"))]).toEqual([["good"], false]);
});

test.each(Object.entries(ARCHIVES).slice(0, 5))(
  "%s, cut or corrupted, gives a cause or the right bytes",
  async (name, bytes) => {
    const folder = scratchFolder();
    const position = fc.nat(bytes.length - 1);
    let run = 0;
    await fc.assert(
      fc.asyncProperty(
        fc.option(position, { freq: 2 }),
        fc.array(fc.tuple(position, fc.nat(255)), { maxLength: 3 }),
        async (end, changes) => {
          const damaged = Buffer.from(bytes);
          for (const [at, byte] of changes) damaged[at] = byte;
          const path = join(folder, `${run++}-${name}`);
          writeFileSync(path, damaged.subarray(0, end ?? bytes.length));
          try {
            for (const { location } of (await listArchive(path)).files) {
              const text = (await openFile(location).bytes()).toString();
              // Only a checksum can show a changed byte. A tar has none for its files, and a cut removes gzip's.
              if (name.endsWith("zip") || changes.length === 0) expect([...Object.values(BOOKS), "x"]).toContain(text);
            }
          } catch (error) {
            if (!(error instanceof GleanerError)) throw error;
          }
        },
      ),
    );
  },
);
