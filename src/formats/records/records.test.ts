import { expect, test } from "vitest";
import { parseIiif } from "../json/iiif.ts";
import { parseInternetArchive } from "../json/internet-archive.ts";
import { parseLocGov } from "../json/loc-gov.ts";
import { decodeMarc8 } from "../marc/marc8.ts";
import { MANIFEST, marcOf, metsOf, RECORDS, readBytes, readOne } from "../samples.fixture.ts";
import { parseOaiPmh } from "./xml-records.ts";

test.each([
  ["th\xe2e\xe3atre \xa1\xe2od\xe2z", "théâtre Łódź"],
  ["\x1b(NwOJNA I MIR\x1b(B.", "Война и мир."],
  ["\x1b)N\xf7\xcf\xca\xce\xc1\x1b)!E \xe2e", "Война é"],
  ["\x1b$1!04\x1b(B H\x1bb2\x1bsO &#x017F;", "中 H₂O ſ"],
])("MARC-8 %#", (bytes, text) => {
  expect(decodeMarc8(Buffer.from(bytes, "latin1")).normalize("NFC")).toBe(text);
});

test("holdings, deleted and broken MARC records are no items, and cost no others", async () => {
  const record = (id, type) =>
    marcOf(
      [
        ["001", id],
        ["245", "10$aTitle"],
      ],
      { type },
    );
  const file = [
    record("a", "nam"),
    record("b", "dam"),
    record("c", "ny "),
    Buffer.from("00010 torn\x1d\r\n"),
    record("d", "cas"),
  ];
  expect((await readBytes(Buffer.concat(file), "all.mrc")).map(({ record }) => record.id)).toEqual(["a", "d"]);
});

test.each([
  ["under a title", (row) => `Exported today\n\nhtid\taccess\n${row}`],
  ["with semicolons", (row) => row.replaceAll("\t", ";")],
  ["with quoted commas", (row) => `"${row.trim().replaceAll("\t", '","')}"`],
])("a hathifile saved %s is still one", async (_, save) => {
  expect(await readOne(save(RECORDS["hathi_full.txt"]), "list.txt")).toEqual(await readOne(RECORDS["hathi_full.txt"]));
});

test("a navDate at the turn of the year is only a year, in any time zone", () => {
  const dateOf = (navDate) => parseIiif({ type: "Manifest", navDate }).documents[0].record;
  expect(["1837-12-31T20:00:00-04:00", "1838-01-01T00:00:00Z", "1838-05-03T00:00:00Z"].map(dateOf)).toEqual([
    { year: 1838 },
    { year: 1838 },
    { year: 1838, date: "1838-05-03" },
  ]);
});

test("an OAI-PMH reply gives its token, and an empty result is no error", async () => {
  expect(await parseOaiPmh(Buffer.from(RECORDS["oai.xml"]))).toMatchObject({ resumptionToken: "a!b", total: 9 });
  expect(await parseOaiPmh(Buffer.from('<OAI-PMH><error code="noRecordsMatch"/></OAI-PMH>'))).toEqual({
    documents: [],
  });
});

test("METS gives pages in their ORDER, each with its best files first", async () => {
  const mods =
    "<relatedItem type='host'><titleInfo><title>Voyages</title></titleInfo></relatedItem><titleInfo><partNumber>Part 2</partNumber></titleInfo>";
  const { record, pages } = await readOne(
    metsOf([["1.pdf", "thumbs/1.jpg", "1.txt", "1.jpg", "alto/1.xml"], ["2.tif"]], { mods }),
  );
  expect(record.title).toBe("Voyages. Part 2");
  expect(pages.map(({ links }) => links)).toEqual([
    { texts: ["alto/1.xml", "1.txt", "1.pdf"], images: ["1.jpg", "thumbs/1.jpg", "1.pdf"] },
    { texts: [], images: ["2.tif"] },
  ]);
});

test("METS with only a logical map has a page for each file that its passages point into", async () => {
  const passage = (file) => `<div TYPE="paragraph"><fptr><area FILEID="${file}" BEGIN="b"/></fptr></div>`;
  const { pages } =
    await readOne(`<mets><fileSec><file ID="a"><FLocat href="a.xml"/></file><file ID="b"><FLocat href="b.xml"/></file></fileSec>
    <structMap TYPE="logical"><div><div TYPE="title_page"/>${["a", "a", "b"].map(passage).join("")}</div></structMap></mets>`);
  expect(pages.map(({ links }) => links.texts)).toEqual([["a.xml"], ["b.xml"]]);
});

test("a IIIF canvas gives its image service and its OCR", () => {
  const canvas = {
    id: "https://library.example/canvas/1",
    width: 1000,
    height: 2000,
    imageService: "https://library.example/image/1",
    imageApi: 3,
  };
  expect(parseIiif(MANIFEST).documents[0].pages).toMatchObject([
    {
      image: { location: "https://library.example/1.jpg", canvas },
      links: { texts: ["https://library.example/1.xml", "https://library.example/1.txt"] },
    },
  ]);
});

test("a IIIF 2 collection gives its members and its next page", () => {
  const { documents, ...paging } = parseIiif({
    "@type": "sc:Collection",
    next: "https://library.example/2",
    collections: [{ "@id": "https://library.example/inner" }],
    manifests: [{ "@id": "https://library.example/a/manifest", label: [{ "@value": "A", "@language": "en" }] }],
  });
  expect(documents).toMatchObject([{ record: { id: "a", title: "A" } }]);
  expect(paging).toEqual({
    next: "https://library.example/2",
    members: [
      { url: "https://library.example/inner", isCollection: true },
      { url: "https://library.example/a/manifest", isCollection: false },
    ],
  });
});

test("the Internet Archive's text files come best first, less private ones", () => {
  const files = [
    { name: "a_djvu.txt" },
    { name: "a_abbyy.gz", private: "true" },
    { name: "a.pdf" },
    { name: "a_djvu.xml" },
  ];
  expect(parseInternetArchive({ metadata: { identifier: "a" }, files }).textFiles).toEqual([
    "a_djvu.xml",
    "a_djvu.txt",
  ]);
});

test("a loc.gov page has its largest image and its OCR", () => {
  const files = [
    [
      { mimetype: "image/jpeg", url: "//tile.example/s.jpg", width: 200 },
      { mimetype: "image/jp2", url: "//tile.example/l.jp2", width: 6000 },
      { mimetype: "text/xml", url: "https://tile.example/1.xml" },
    ],
  ];
  const item = {
    id: "http://www.loc.gov/item/sn1/1890-05-03/ed-1/",
    title: "The Gazette, May 3, 1890",
    date: "1890-05-03",
  };
  expect(parseLocGov({ item, resources: [{ files }] }).documents).toMatchObject([
    {
      record: { id: "sn1_1890-05-03_ed-1", title: "The Gazette", date: "1890-05-03" },
      pages: [{ image: { location: "https://tile.example/l.jp2" }, links: { texts: ["https://tile.example/1.xml"] } }],
    },
  ]);
});

test("Extracted Features repeat each word of a page's body as often as it was counted", async () => {
  expect(await readOne(RECORDS["features.json"])).toMatchObject({
    wordsOnly: true,
    pages: [{ text: "" }, { text: "Meer Meer Meer Sturm " }],
  });
  await expect(readOne(RECORDS["features.json"].replace('"NN":2', '"NN":2e9'))).rejects.toThrow(/200 MB/);
});
