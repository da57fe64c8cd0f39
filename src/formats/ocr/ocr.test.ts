import { expect, test } from "vitest";
import { readOne } from "../samples.fixture.ts";

const pageOf = async (xml) => (await readOne(xml)).pages[0];
const alto = (...lines) =>
  `<alto><Page><TextBlock>${lines.map((line) => `<TextLine HPOS="1" WIDTH="9" HEIGHT="9">${line}</TextLine>`).join("")}</TextBlock></Page></alto>`;
const word = (text, more = "") => `<String CONTENT="${text}" ${more}/>`;

test.each([
  ["SUBS_CONTENT", word("Zuk", 'SUBS_TYPE="HypPart1" SUBS_CONTENT="Zucker"'), word("ker", 'SUBS_TYPE="HypPart2"')],
  ["SUBS_TYPE alone", word("Zuc-", 'SUBS_TYPE="HypPart1"'), word("ker", 'SUBS_TYPE="HypPart2"')],
  ["HYP alone", `${word("Zuc")}<HYP CONTENT="-"/>`, word("ker")],
  ["a soft hyphen", word("Zuc¬"), word("ker")],
])("ALTO joins a word that is split by %s, but not in the layout", async (_, first, second) => {
  const { text, layout } = await pageOf(alto(word("mit") + first, second + word("und")));
  expect(text).toBe("mit Zucker\nund");
  expect(layout.lines[1].text).toBe("ker und");
});

test("ALTO leaves a plain hyphen, and punctuation goes with its word only where spaces are marked", async () => {
  expect((await pageOf(alto(word("well-"), word("known") + word(",")))).text).toBe("well-\nknown ,");
  expect((await pageOf(alto(`${word("so")}<SP/>${word("known")}${word(",")}`))).text).toBe("so known,");
});

test("ALTO follows its ReadingOrder, and rights a negative height", async () => {
  const block = (id) =>
    `<TextBlock ID="${id}"><TextLine>${word(id, 'HPOS="1.5" VPOS="20" WIDTH="5" HEIGHT="-8"')}</TextLine></TextBlock>`;
  const { text, layout } = await pageOf(
    `<alto><ReadingOrder><OrderedGroup><ElementRef REF="c"/><ElementRef REF="b"/></OrderedGroup></ReadingOrder><Page>${["a", "b", "c"].map(block).join("")}</Page></alto>`,
  );
  expect(text).toBe("c\n\nb\n\na");
  expect(layout.lines[0].words).toEqual([{ text: "c", x: 1.5, y: 12, w: 5, h: 8 }]);
});

test("a file of endless pages or lines is refused", async () => {
  await expect(readOne(`<alto>${"<Page/>".repeat(100_001)}</alto>`)).rejects.toThrow(/100,000 pages/);
  await expect(readOne(`<alto><Page>${"<String/>".repeat(1_000_001)}</Page></alto>`)).rejects.toThrow(
    /a million words/,
  );
});

const equivalent = (text, more = "") => `<TextEquiv ${more}><Unicode>${text}</Unicode></TextEquiv>`;
const line = (text, more = "") => `<TextLine ${more}>${equivalent(text)}</TextLine>`;

test("PAGE follows nested groups, then the order that regions and Transkribus give their lines", async () => {
  const { text } = await pageOf(`<PcGts><Page><ReadingOrder><OrderedGroup>
    <RegionRefIndexed index="10" regionRef="last"/><OrderedGroupIndexed index="2"><RegionRefIndexed index="0" regionRef="table"/></OrderedGroupIndexed>
    </OrderedGroup></ReadingOrder>
    <TextRegion id="unlisted">${equivalent("worse", 'index="2"')}${equivalent("five", 'index="1"')}</TextRegion>
    <TextRegion id="last">${line("four")}${line("three")}${equivalent("three\nfour")}</TextRegion>
    <TableRegion id="table"><TableCell>${line("two", 'custom="readingOrder {index:1;}"')}${line("one", 'custom="readingOrder {index:0;}"')}</TableCell></TableRegion>
    </Page></PcGts>`);
  expect(text).toBe("one\ntwo\n\nthree\nfour\n\nfive");
});

test("PAGE believes a corrected line over its words", async () => {
  const words = ["teh", "sea", "!"].map((text) => `<Word>${equivalent(text)}</Word>`).join("");
  const region = (text) =>
    `<PcGts><Page><TextRegion><TextLine>${words}${equivalent(text)}</TextLine></TextRegion></Page></PcGts>`;
  expect((await pageOf(region("the sea!"))).text).toBe("the sea!");
  expect((await pageOf(region("teh sea!"))).text).toBe("teh sea!");
  expect((await pageOf(region(""))).text).toBe("teh sea !");
});

test("hOCR leaves out rejected readings, joins characters, and needs no end tags between pages", async () => {
  const { pages } = await readOne(`<html><body><div class="ocr_page"><span class="ocr_line">
    <span class="ocrx_word"><span class="alternatives"><ins class="alt">sea</ins><del class="alt">sca</del></span></span>
    <span class="ocrx_word">\n<span class="ocrx_cinfo">o</span>\n<span class="ocrx_cinfo">f</span></span></span>
    <div class="ocr_page"><span class="ocr_line">is&shy;</span><span class="ocr_line">lands</span></div></body></html>`);
  expect(pages.map(({ text }) => text)).toEqual(["sea of", "islands"]);
});

test("ABBYY leaves out recognition variants", async () => {
  const { text } = await pageOf(`<page resolution="300"><line><formatting>
    <wordRecVariants><wordRecVariant><variantText>ox<charParams>x</charParams></variantText></wordRecVariant></wordRecVariants>
    <charParams><charRecVariants><charRecVariant>0</charRecVariant></charRecVariants>o</charParams><charParams>n</charParams><charParams/><charParams>a</charParams>
    </formatting></line></page>`);
  expect(text).toBe("on a");
});
