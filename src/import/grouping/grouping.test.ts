import { existsSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { writeFiles } from "../../../test/gleaner.fixture.ts";
import { readPage } from "../../content/documents.ts";
import { altoOf, MANIFEST, marcXmlOf, metsOf, RECORDS, TEXTS } from "../../formats/samples.fixture.ts";
import { tarOf, zipOf } from "../../sources/archives/archives.fixture.ts";
import { collection } from "../import.fixture.ts";

const SCAN = await sharp({ create: { width: 8, height: 8, channels: 3, background: "white" } })
  .png()
  .toBuffer();

test("a METS package is one item, beside the files that it does not list", async () => {
  const { add, items, text, images, folder } = collection({
    "voyage/mets.xml": metsOf([
      ["file://./ocr/b%201.xml", "b.png"],
      ["https://library.example/ocr/a.xml", "https://library.example/a.jpg"],
      ["absent.xml"],
    ]),
    "voyage/ocr/b 1.xml": altoOf("first page"),
    "voyage/ocr/a.xml": altoOf("second page"),
    "voyage/ocr/a.txt": "second page",
    "voyage/b.png": SCAN,
    "voyage/checksums.md5": "0f1e b.png",
    "voyage/letter.txt": "Another text.",
  });
  expect((await add()).skipped).toMatchObject([{ problem: expect.stringMatching(/missing, first that of page 3/) }]);
  expect(items()).toMatchObject([{ id: "voyage", pages: 3 }, { id: "letter" }]);
  expect([await text("voyage"), images()]).toEqual([
    "first page\fsecond page\f",
    ["/voyage/b.png", "https://library.example/a.jpg"],
  ]);
  expect(
    (await readPage({ location: join(folder, "voyage", "mets.xml"), part: 0 }, 2)).layout.lines[0].words[1],
  ).toEqual({ text: "page", x: 100, y: 0, w: 90, h: 40 });

  writeFiles(folder, { "voyage/absent.xml": altoOf("late page") });
  expect(await add()).toMatchObject({ read: 1, newItems: 0 });
  expect(await text("voyage", 3)).toBe("late page");
  expect(await add()).toMatchObject({ read: 0, unchanged: 2 });
});

test("a broken page is named and costs only that page", async () => {
  const { add, text, notices } = collection({
    "v/mets.xml": metsOf([["1.xml"], ["2.xml"]]),
    "v/1.xml": altoOf("one").slice(0, -30),
    "v/2.xml": altoOf("two"),
  });
  await add();
  expect([notices, await text("v", 2)]).toEqual([
    [expect.stringMatching(/^Skipped part of .*mets.xml: 1.xml: it is cut short/)],
    "two",
  ]);
});

test("METS reaches no file far outside its folder, nor outside its archive", async () => {
  const { add, items, folder } = collection({
    "private.txt": "Private words.",
    "in.zip": zipOf({ "z_mets.xml": metsOf([["../private.txt"]]) }),
  });
  writeFiles(folder, {
    "a/b/mets.xml": metsOf([["../../private.txt"], [join(folder, "private.txt")], ["%2e%2e/%2e%2e/private.txt"]]),
  });
  await add(["a", "in.zip"]);
  expect(items()).toMatchObject([
    { id: "b", has_text: 0 },
    { id: "z", has_text: 0 },
  ]);
});

test("an NDNP batch gives its issues, without signed copies or test targets", async () => {
  const mods =
    '<relatedItem type="host"><identifier type="lccn">sn00000001</identifier></relatedItem><originInfo><dateIssued>1890-05-03</dateIssued></originInfo>';
  const issue = metsOf([["./9.xml", "./9.tif"]], {
    mods,
    attributes: 'LABEL="The Gazette (Nowhere), 1890-05-03, Edition 2"',
  });
  const { add, items } = collection({
    "batch.xml": '<batch xmlns="http://www.loc.gov/ndnp"/>',
    "reel/reel.xml": metsOf([["target.xml"]], { attributes: 'TYPE="urn:library-of-congress:ndnp:mets:microfilmReel"' }),
    "reel/target.xml": altoOf("target"),
    "reel/1890050302/1890050302.xml": issue,
    "reel/1890050302/1890050302_1.xml": issue,
    "reel/1890050302/9.xml": altoOf("news"),
  });
  expect((await add()).skipped).toEqual([]);
  expect(items()).toEqual([
    {
      id: "sn00000001_1890-05-03_ed-2",
      title: "The Gazette (Nowhere)",
      year: 1890,
      date: "1890-05-03",
      pages: 1,
      has_text: 1,
    },
  ]);
});

test.each([[["ocr.tar", "titles.xml"]], [["titles.xml", "ocr.tar"]]])(
  "bulk OCR gives issues that take only their title from a catalogue: %s",
  async (order) => {
    const pages = [1, 2, 10].flatMap((page) =>
      ["xml", "txt"].map((kind) => [
        `sn00000001/1890/05/03/ed-1/seq-${page}/ocr.${kind}`,
        kind === "xml" ? altoOf(`page ${page}`) : "plain",
      ]),
    );
    const lccn = '<datafield tag="010"><subfield code="a">sn 00000001 </subfield></datafield>';
    const { add, items, text } = collection({
      "ocr.tar": await tarOf(Object.fromEntries(pages)),
      "titles.xml": marcXmlOf("7", "The Gazette", lccn),
    });
    for (const source of order) await add([source]);
    const id = "sn00000001_1890-05-03_ed-1";
    expect(items().filter(({ has_text }) => has_text)).toEqual([
      { id, title: "The Gazette", year: 1890, date: "1890-05-03", pages: 3, has_text: 1 },
    ]);
    expect(await text(id)).toBe("page 1\fpage 2\fpage 10");
  },
);

test("--book-per-folder puts pages in numerical order, once each, with their scans and record", async () => {
  const { add, items, text, images } = collection({
    "one/p10.txt": "ten\f",
    "one/p2.txt": "",
    "one/alto/p1.xml": altoOf("one"),
    "one/p1.txt": "worse",
    "one/images/p1.png": SCAN,
    "one/marc.xml": RECORDS["marc.xml"],
    "two.zip": zipOf({ "1.txt": "first", "2.txt": "second" }),
  });
  expect((await add(["."], { bookPerFolder: true })).skipped).toEqual([]);
  expect(items()).toMatchObject([
    { id: "one", title: "Reise nach Süden", pages: 3 },
    { id: "two", pages: 2 },
  ]);
  expect([await text("one"), await text("two"), images()]).toEqual([
    "one\f\ften",
    "first\fsecond",
    ["/one/images/p1.png"],
  ]);
});

test("a scan and its OCR are one item, even if the OCR comes later", async () => {
  const { add, items, images, folder } = collection({ "a.png": SCAN, "a.xml": altoOf("one"), "b.png": SCAN });
  await add();
  writeFiles(folder, { "b.hocr": TEXTS["hocr.html"] });
  await add();
  expect([items(), images()]).toMatchObject([
    [
      { id: "a", has_text: 1 },
      { id: "b", has_text: 1 },
    ],
    ["/a.png", "/b.png"],
  ]);
});

test("whole downloads from the Internet Archive and HathiTrust are one item each", async () => {
  const { add, items, text } = collection({
    "hathi/39015.mets.xml": metsOf([["00000001.txt"], ["00000002.txt"]]),
    "hathi/39015.zip": zipOf({ "39015/00000001.txt": "one", "39015/00000002.txt": "two" }),
    "ia/voyage_meta.xml": RECORDS["voyage_meta.xml"],
    "ia/voyage_djvu.txt": "Wir fuhren",
    "ia/voyage_djvu.xml": TEXTS["djvu.xml"],
    "ia/voyage.pdf": TEXTS["book.pdf"],
    "ia/voyage_files.xml": "<files/>",
    "ia/voyage_jp2.zip": zipOf({ "1.png": SCAN }),
  });
  expect((await add()).skipped).toEqual([]);
  expect([items(), await text("39015")]).toMatchObject([
    [{ id: "39015" }, { id: "voyage_djvu", title: "Reise nach Süden" }],
    "one\ftwo",
  ]);
});

const linked = marcXmlOf(
  "77",
  "Reise nach Süden",
  '<datafield tag="856"><subfield code="u">https://library.example/view/bsb104672/page/1</subfield></datafield>',
);

test.each([
  ["utf8.mrc", RECORDS["utf8.mrc"], "voyage.txt"],
  ["hathi.txt", RECORDS["hathi_full.txt"].replace("mdp.voyage", "uc2.ark:/13960/t1"), "uc2.ark+=13960=t1.txt"],
  ["archive.json", RECORDS["archive.json"], "voyage_djvu.txt"],
  ["manifest.json", JSON.stringify(MANIFEST), "voyage.txt"],
  ["linked.xml", linked, "bsb104672.txt"],
])("%s and its text become one item in either order", async (name, record, file) => {
  for (const order of [
    [name, file],
    [file, name],
  ]) {
    const { add, items } = collection({ [name]: record, [file]: "Wir fuhren nach Süden." });
    for (const source of order) await add([source]);
    expect(items()).toMatchObject([{ title: "Reise nach Süden", year: 1790, has_text: 1 }]);
  }
});

test("the records before a cut are kept, and the file is named", async () => {
  const { add, ids, notices } = collection({
    "all.xml": `<collection>${marcXmlOf("a", "A")}${marcXmlOf("b", "B").slice(0, 90)}`,
  });
  await add();
  expect([ids(), notices]).toEqual([["a"], [expect.stringMatching(/^Skipped part of .*all.xml: it is cut short/)]]);
});

test("items keep their texts when a file of several is sorted anew", async () => {
  const corpus = (...ids) =>
    `<teiCorpus>${ids.map((id) => `<TEI xml:id="${id}"><text>text of ${id}</text></TEI>`).join("")}</teiCorpus>`;
  const { add, text, folder } = collection({ "all.xml": corpus("a", "b") });
  await add();
  rmSync(join(folder, "all.xml"));
  writeFiles(folder, { "all.xml": corpus("c", "b", "a") });
  await add();
  expect(await Promise.all(["a", "b", "c"].map((id) => text(id)))).toEqual(["text of a", "text of b", "text of c"]);
});

test("a text that is only a header does not turn its corpus into a catalogue", async () => {
  const { add, items } = collection({
    "all.xml": '<teiCorpus><TEI xml:id="a"><teiHeader/></TEI><TEI xml:id="b"><text>some words</text></TEI></teiCorpus>',
  });
  await add();
  expect(items()).toMatchObject([
    { id: "b", has_text: 1 },
    { id: "a", has_text: 0 },
  ]);
});

/** Lets a second spelling lead to a folder, as Windows and macOS do by themselves. */
function alsoSpelled(folder, name, other) {
  if (!existsSync(join(folder, other))) symlinkSync(name, join(folder, other));
}

test("a folder is the same in any letter case, in a METS file and on the command line", async () => {
  const { add, ids, folder } = collection({ "v/mets.xml": metsOf([["alto/1.xml"]]), "v/ALTO/1.xml": altoOf("one") });
  alsoSpelled(folder, "ALTO", "v/alto");
  alsoSpelled(folder, "v", "V");
  await add(["v"]);
  expect([await add(["V"]), ids()]).toMatchObject([{ read: 0, unchanged: 1 }, ["v"]]);
});

test("a book's scans may lie behind a link", async () => {
  const { add, images, folder } = collection({ "book/1.txt": "one", "elsewhere/1.png": SCAN });
  symlinkSync(join(folder, "elsewhere"), join(folder, "book", "images"), "junction");
  await add(["book"], { bookPerFolder: true });
  expect(images()).toEqual(["/book/images/1.png"]);
});

test("a book that loses a page shows no scan twice", async () => {
  const { add, images, folder } = collection({ "book/1.png": SCAN, "book/2.png": SCAN });
  await add(["book"], { bookPerFolder: true });
  rmSync(join(folder, "book", "1.png"));
  await add(["book"], { bookPerFolder: true });
  expect(images()).toEqual(["/book/2.png"]);
});

test("a scan that changes under an unchanged METS file has a new version, and the others keep theirs", async () => {
  const { add, project, folder } = collection({
    "mets.xml": metsOf([["1.png"], ["2.png"]]),
    "1.png": SCAN,
    "2.png": SCAN,
  });
  const versions = () => project.database.gather("image ->> 'version'", "pages");
  await add();
  const before = versions();
  utimesSync(join(folder, "2.png"), new Date(), new Date(Date.now() + 60_000));
  await add();
  expect(versions().map((version, at) => version === before[at])).toEqual([true, false]);
});

test("files of one name in folders of one name are numbered in turn", async () => {
  const { add, ids } = collection(
    Object.fromEntries([..."abcdefgh"].map((book) => [`${book}/ocr/p.txt`, `text ${book}`])),
  );
  await add();
  expect(ids()).toEqual(["p", "ocr-p", ...[2, 3, 4, 5, 6, 7].map((copy) => `ocr-p-${copy}`)]);
});
