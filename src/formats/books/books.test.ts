import { expect, test } from "vitest";
import { epubOf, pdfOf, readBytes, readOne } from "../samples.fixture.ts";

const tei = (
  body,
  source = "",
) => `<TEI><teiHeader><fileDesc><titleStmt><title type="main">Islands</title><title type="sub">A voyage</title>
  <author><forename>Ann</forename><surname>Marr</surname></author></titleStmt><publicationStmt><date>2003</date></publicationStmt>
  <sourceDesc>${source}</sourceDesc></fileDesc></teiHeader><text xml:lang="eng"><body>${body}</body></text></TEI>`;
const textsOf = ({ pages }) => pages.map(({ text }) => text);

test("TEI gives what the page shows, with notes after the running text", async () => {
  const body = `<head>Title</head><pb/><p>The <choice><reg>voyage</reg><orig>uoyage</orig></choice><note>See above.</note> be<g ref="char:EOLhyphen"/>gan
    in har-\n<lb break="no"/>bour, a∣las, f<gap><desc>•</desc></gap>r <gap><desc>〈 in Greek 〉</desc></gap><fw type="catch">us</fw><pb/>us all.</p>`;
  expect(textsOf(await readOne(tei(body)))).toEqual([
    "Title\n\nThe uoyage began in harbour, alas, f•r\n\nSee above.",
    "us all.",
  ]);
});

test("TEI takes the year of the printed book, never that of the electronic edition", async () => {
  const sources =
    '<bibl type="digitalSource"><date>1999</date></bibl><bibl type="firstEdition"><date when="1790-05"/></bibl>';
  expect((await readOne(tei("", sources))).record).toEqual({
    title: "Islands. A voyage",
    author: "Marr, Ann",
    year: 1790,
    language: "en",
  });
  expect((await readOne(tei(""))).record.year).toBeUndefined();
});

test("a TEI corpus is an item for each text", async () => {
  const documents = await readBytes(
    Buffer.from(`<teiCorpus><teiHeader/>${tei("one")}${tei("two")}</teiCorpus>`),
    "all.xml",
  );
  expect(documents.map(textsOf)).toEqual([["one"], ["two"]]);
});

test("an EPUB is read in the order of its spine", async () => {
  const book = await readOne(epubOf(), "book.epub");
  expect(book.record).toEqual({ title: "Islands", year: 1790, language: "en" });
  expect(textsOf(book)).toEqual(["We\n\nsailed north", "at dawn"]);
});

test("an EPUB whose text is encrypted is refused", async () => {
  const locked = epubOf({
    "META-INF/encryption.xml": '<encryption><CipherReference URI="book/a.xhtml"/></encryption>',
  });
  await expect(readOne(locked, "book.epub")).rejects.toThrow(/DRM/);
});

test("a PDF gives word boxes from the top left, and an image where it shows one", async () => {
  const scan = "q 200 0 0 100 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q";
  const { pages } = await readOne(
    pdfOf("BT /F 10 Tf 20 80 Td (north is-) Tj 0 -12 Td (lands) Tj ET", scan),
    "book.pdf",
  );
  expect(pages.map(({ text, image }) => [text, image])).toEqual([
    ["north islands", undefined],
    ["", { location: "book.pdf", frame: 1 }],
  ]);
  const [{ x, y, h }] = pages[0].layout.lines[0].words;
  expect([x, y < 200, y + h >= 200, pages[0].layout.width]).toEqual([200, true, true, 2000]);
});
