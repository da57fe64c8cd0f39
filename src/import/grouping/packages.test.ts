import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { altoOf, metsOf, TEXTS } from "../../formats/samples.fixture.ts";
import { zipOf } from "../../sources/archives/archives.fixture.ts";
import { collection } from "../import.fixture.ts";

test("a bag gives its payload, under its own name, and says what it lacks", async () => {
  const { add, ids } = collection({
    "voyage.zip": zipOf({
      "voyage/bagit.txt": "BagIt-Version: 1.0\n",
      "voyage/bag-info.txt": "Source-Organization: A library\n",
      "voyage/manifest-md5.txt": ["mets.xml", "1.xml", "lost.txt"]
        .map((name) => `${"0".repeat(32)}  data/${name}\r\n`)
        .join(""),
      "voyage/data/mets.xml": metsOf([["1.xml"]]),
      "voyage/data/1.xml": altoOf("Wir fuhren"),
    }),
  });
  expect((await add()).skipped).toMatchObject([{ problem: "the bag lacks files that it lists: data/lost.txt" }]);
  expect(ids()).toEqual(["voyage"]);
});

test("JSTOR's works have their OCR, or else their words, or else only their record", async () => {
  const record = (title) =>
    `<article><front><article-meta><title-group><article-title>${title}</article-title></title-group><pub-date><year>1890</year></pub-date></article-meta></front></article>`;
  const { add, items, text } = collection({
    ...Object.fromEntries([..."abc"].map((name) => [`metadata/${name}.xml`, record(name.toUpperCase())])),
    "ocr/a.txt": '<plain_text><page sequence="1">1 < 2 &amp; more</page><page sequence="2">the end</page></plain_text>',
    "ngram1/a-ngram1.txt": "more\t1\n",
    "ngram1/b-ngram1.txt": "sea\t2\n",
    "ngram2/b-ngram2.txt": "sea sea\t1\n",
  });
  expect(await add()).toMatchObject({ skipped: [] });
  expect(items()).toMatchObject([
    { id: "a", title: "A", year: 1890, pages: 2 },
    { id: "b", title: "B" },
    { id: "c", has_text: 0 },
  ]);
  expect([await text("a", 1), await text("b")]).toEqual(["1 < 2 & more", "sea sea "]);
});

test("a Gale article that runs over lies on both its pages, and a book has its citation", async () => {
  const stretch = (page, word) => `<text.cr><pg pgref="${page}"/><p><wd pos="0,0,9,9">${word}</wd></p></text.cr>`;
  const { add, items, text } = collection({
    "T-1890-0101.xml": `<GALENP><Newspaper><issue><id>T</id><pf>18900101</pf><page><article><ti>No title</ti><text>${stretch(1, "first")}${stretch(2, "second")}</text></article></page><page/></issue></Newspaper></GALENP>`,
    "0123.xml": `<book><bookInfo><documentID>0123</documentID><pubDate>17900101</pubDate></bookInfo><citation><titleGroup><fullTitle>A tour</fullTitle></titleGroup></citation>
      <text><page><pageContent><p><wd pos="0,0,9,9">We</wd></p></pageContent></page></text></book>`,
  });
  await add();
  expect(items()).toMatchObject([
    { title: "A tour", year: 1790, date: null },
    { title: null, date: "1890-01-01", pages: 2 },
  ]);
  expect(await text("T-1890-0101")).toBe("first\fsecond");
});

test("the BnF's table of contents is no second item, though it names only some pages", async () => {
  const { add, items } = collection({
    "900/manifest.xml": metsOf([["ocr/X1.xml"], ["ocr/X2.xml"]]),
    "900/toc/T900.xml": metsOf([["../ocr/X2.xml"]]),
    "900/ocr/X1.xml.gz": gzipSync(altoOf("une page")),
    "900/ocr/X2.xml": altoOf("et une autre"),
  });
  expect(await add()).toMatchObject({ skipped: [] });
  expect(items()).toMatchObject([{ id: "900", pages: 2 }]);
});

test("a Transkribus export is one item, whatever other versions of its pages it has", async () => {
  const { add, ids } = collection({
    "log.txt": "LOGFILE FOR EXPORT JOB 7",
    "71/Reise/mets.xml": metsOf([["page/1.xml"]]),
    "71/Reise/page/1.xml": TEXTS["page.xml"],
    "71/Reise/alto/1.xml": altoOf("Wir fuhren fort"),
    "71/Reise/txt/1.txt": "Wir fuhren heim",
  });
  await add();
  expect(ids()).toEqual(["Reise"]);
});
