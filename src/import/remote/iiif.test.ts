import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/gleaner.fixture.ts";
import { readCounts } from "../../content/counts-cache.ts";
import { find } from "../../tasks/find.ts";
import { ensureCounts } from "../stored-counts.ts";
import {
  alto,
  BUSY,
  DROPPED,
  EMPTY,
  importer,
  library,
  manifest2,
  manifest3,
  status,
  TOO_MANY,
} from "./library.fixture.ts";

/** A collection of version 3 that holds a paged one of version 2, and itself. */
function iiifLibrary() {
  return library(({ origin, pathname }) => {
    const [, book, file] = pathname.split("/");
    const address = (name) => `${origin}/${name}/manifest.json`;
    const listed = (name) => ({ "@id": address(name), "@type": "sc:Manifest", label: name });
    const pages = [1, 2].map((page) => ({
      text: `${origin}/${book}/${page}.xml`,
      image: { id: `${origin}/${book}/${page}.jpg` },
    }));
    if (file === "manifest.json") return (book === "alps" ? manifest3 : manifest2)(address(book), `The ${book}`, pages);
    if (file?.endsWith(".xml")) return alto(`${book} page ${Number.parseInt(file, 10)}`);
    return {
      top: {
        ...{ id: `${origin}/top`, type: "Collection" },
        items: [
          { id: address("alps"), type: "Manifest" },
          { id: `${origin}/paged`, type: "Collection" },
          { id: `${origin}/top`, type: "Collection" },
        ],
      },
      paged: { "@id": `${origin}/paged`, "@type": "sc:Collection", first: `${origin}/p1` },
      p1: {
        "@id": `${origin}/p1`,
        "@type": "sc:Collection",
        manifests: [listed("nile"), listed("alps")],
        next: `${origin}/p2`,
      },
      p2: { "@id": `${origin}/p2`, "@type": "sc:Collection", manifests: [], next: `${origin}/p3` },
      p3: { "@id": `${origin}/p3`, "@type": "sc:Collection", manifests: [listed("rhine")] },
    }[book];
  });
}

test("nested and paged collections import whole through every passing fault, and only once", async () => {
  const [site, { run, items, text }] = [await iiifLibrary(), importer()];
  site.trouble(/top/, TOO_MANY, BUSY);
  site.trouble(/p3/, DROPPED);
  site.trouble(/nile.manifest/, EMPTY);
  site.trouble(/rhine.2/, BUSY, TOO_MANY);
  expect(await run(`${site.origin}/top`)).toEqual({ read: 3, unchanged: 0, newItems: 3, skipped: [] });
  expect(site.troublesLeft()).toBe(0);
  expect(items()).toMatchObject(
    ["alps", "nile", "rhine"].map((id) => ({ id, title: `The ${id}`, pages: 2, words: 6 })),
  );
  site.requests.length = 0;
  expect(await text("rhine")).toBe("rhine page 1\frhine page 2");
  expect(await run(`${site.origin}/top`)).toMatchObject({ read: 0, unchanged: 3, newItems: 0 });
  expect(site.paths()).toEqual(["/top", "/paged", "/p1", "/p2", "/p3"]);
});

test("what cannot be had is named, the rest is kept, and the next run fetches only that", async () => {
  const [site, { run, ids, text }] = [await iiifLibrary(), importer()];
  site.trouble(/p3/, ...Array(6).fill(BUSY));
  site.trouble(/nile.2/, status(404));
  const { skipped } = await run(`${site.origin}/top`);
  expect(skipped.map(({ problem }) => problem)).toEqual([
    expect.stringMatching(/p3.*503/),
    expect.stringMatching(/^page 2: .*404/),
  ]);
  expect(ids()).toEqual(["alps", "nile"]);
  site.requests.length = 0;
  expect(await run(`${site.origin}/top`)).toMatchObject({ read: 2, unchanged: 1, skipped: [] });
  expect(site.paths().sort()).toEqual(["/nile/2.xml", "/p3", "/rhine/1.xml", "/rhine/2.xml", "/rhine/manifest.json"]);
  expect(await text("nile")).toBe("nile page 1\fnile page 2");
});

test("texts come back after the cache is deleted, and a library that is away costs none", async () => {
  const [site, { project, run, text, items }] = [await iiifLibrary(), importer()];
  await run(`${site.origin}/alps/manifest.json`);
  const counts = readCounts(project, 1);
  await project.runner.close();
  project.closeCaches();
  rmSync(project.cacheFolder, { recursive: true });
  site.trouble(/manifest/, ...Array(6).fill(BUSY));
  await expect(ensureCounts(project)).rejects.toThrow(/cache must be remade.*503/);
  await ensureCounts(project);
  expect(readCounts(project, 1)).toEqual(counts);
  expect([await text("alps"), items().length]).toEqual(["alps page 1\falps page 2", 1]);
});

test("text also comes from annotations on words, and from one file for the whole", async () => {
  const word = (chars, xywh) => ({
    motivation: "sc:painting",
    resource: { "@type": "cnt:ContentAsText", chars },
    on: `c#xywh=${xywh}`,
  });
  const site = await library(({ origin, pathname, href }) => {
    const remark = { motivation: "oa:commenting", resource: { chars: "a reader's remark" } };
    return {
      "/words/manifest": manifest2(href, "Words", [{ canvas: { otherContent: [{ "@id": "../list" }] } }]),
      "/list": {
        resources: [word("Upon", "0,0,40,20"), word("the", "50,2,30,20"), remark, word("hill", "0,30,40,20")],
      },
      "/whole/manifest": {
        ...manifest3(href, "Whole", [{}, {}]),
        rendering: [{ id: `${origin}/all`, format: "text/plain" }],
      },
      "/all": "first leaf\fsecond leaf",
    }[pathname];
  });
  const { run, text } = importer();
  await run([`${site.origin}/words/manifest`, `${site.origin}/whole/manifest`]);
  expect([await text("words"), await text("whole")]).toEqual(["Upon the\nhill", "first leaf\fsecond leaf"]);
});

test("a local manifest downloads only when asked to", async () => {
  const site = await iiifLibrary();
  const manifest = manifest3(`${site.origin}/alps/manifest.json`, "Alps", [{ text: `${site.origin}/alps/1.xml` }]);
  const [folder, { run, text }] = [
    scratchFolder({ "alps.json": JSON.stringify(manifest), "empty.txt": "" }),
    importer(),
  ];
  const allowHosts = [`127.0.0.1:${site.port}`];
  await run([folder, `${site.origin}/nile/manifest.json`], { allowHosts });
  await expect(text("alps")).rejects.toThrow("has no text");
  expect(site.paths().filter((path) => path.includes("alps"))).toEqual([]);
  await run(folder, { download: true });
  expect(await text("alps")).toBe("alps page 1");
});

test("a local METS file takes from the web only the pages that it lacks, and only when asked to", async () => {
  const site = await iiifLibrary();
  const file = (id, href) => `<file ID="${id}" MIMETYPE="text/xml"><FLocat xlink:href="${href}"/></file>`;
  const mets = `<mets xmlns:xlink="http://www.w3.org/1999/xlink"><fileSec><fileGrp USE="FULLTEXT">${file("a", "own.xml")}
    ${file("b", `${site.origin}/nile/2.xml`)}</fileGrp></fileSec><structMap TYPE="PHYSICAL"><div>
    <div TYPE="page"><fptr FILEID="a"/></div><div TYPE="page"><fptr FILEID="b"/></div></div></structMap></mets>`;
  const [folder, { run, text }] = [
    scratchFolder({ "tour/mets.xml": mets, "tour/own.xml": alto("at home") }),
    importer(),
  ];
  await run(folder);
  expect([await text("tour"), site.requests]).toEqual(["at home\f", []]);
  await run(folder, { download: true, allowHosts: [site.origin] });
  expect([await text("tour"), site.paths()]).toEqual(["at home\fnile page 2", ["/nile/2.xml"]]);
});

test("find ranks a collection by its address", async () => {
  const [site, folder] = [await iiifLibrary(), scratchFolder({ "known.csv": "id,label\nalps,yes" })];
  const { ranking } = await find([`${site.origin}/top`], { examples: join(folder, "known.csv"), threads: 1 });
  expect(ranking.map(({ id }) => id).sort()).toEqual(["nile", "rhine"]);
});

test("a remote document reaches no local file and no private server that was not named", async () => {
  const secret = join(scratchFolder({ "secret.txt": "very secret words" }), "secret.txt");
  const other = await library(() => alto("from the other server"));
  const links = [
    secret,
    pathToFileURL(secret).href,
    `${other.origin}/a.xml`,
    `http://localhost:${other.port}/b.xml`,
    "/moved",
  ];
  const site = await library(({ pathname, href }) => {
    if (pathname === "/moved") return status(302, { location: `${other.origin}/c.xml` });
    if (pathname === "/book/manifest")
      return manifest3(
        href,
        "Book",
        links.map((id) => ({ text: id, image: { id } })),
      );
  });
  const { project, run, items, text } = importer();
  const { skipped } = await run(`${site.origin}/book/manifest`);
  expect(skipped[0].problem).toContain(`add --allow-host 127.0.0.1:${other.port}`);
  expect([other.requests, items()[0].words]).toEqual([[], 0]);
  for (const location of project.database.gather("image ->> 'location'", "pages")) expect(location).toMatch(/^http:/);

  await run(`${site.origin}/book/manifest`, { allowHosts: [`127.0.0.1:${other.port}`] });
  expect(other.paths().sort()).toEqual(["/a.xml", "/c.xml"]);
  expect((await text("book")).split("\f")).toEqual(["", "", "from the other server", "", "from the other server"]);
});

test("a web page or a missing address is named, and a password is never stored", async () => {
  const site = await library(({ pathname }) =>
    pathname === "/viewer" ? "<!doctype html><html><body>Log in</body></html>" : undefined,
  );
  const { run, ids } = importer();
  const { skipped } = await run([`${site.origin}/viewer`, `${site.origin}/gone`]);
  expect(skipped.map(({ problem }) => problem)).toEqual([
    expect.stringContaining("web page"),
    expect.stringContaining("404"),
  ]);
  await expect(run(`http://me:hush@127.0.0.1:${site.port}/viewer`)).rejects.toThrow(
    /^(?!.*hush).*without its password/,
  );
  expect(ids()).toEqual([]);
});
