import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { decodeText, toUtf8 } from "./decode-text.ts";
import { readOne } from "./samples.fixture.ts";

const ENGLISH = "We left the harbour in the morning and sailed to the south with a fair wind.\n";
const GERMAN = "Wir fuhren über die Brücke nach Süden, und die Straße führte uns durch schöne Täler.\n";
const POLISH = "Następnego dnia wyjechaliśmy z miasta, które leży nad rzeką, i przez góry dotarliśmy do wsi.\n";
const RUSSIAN = "На следующий день мы выехали из города и по старой дороге приехали в деревню.\n";
const JAPANESE = "次の日、私たちは町を出て、古い道を通って山の村に着きました。\n";

function withByte(before: string, byte: number, after = ""): Buffer {
  return Buffer.concat([Buffer.from(before), Buffer.of(byte), Buffer.from(after)]);
}

test.each([
  ["a cut last character", GERMAN.repeat(500), 0xc3, ""],
  ["a cut last character in a short text", "Grüße aus K", 0xc3, ""],
  ["a stray first byte", "", 0xfc, RUSSIAN.repeat(500)],
  ["a Windows apostrophe", GERMAN.repeat(250), 0x92, GERMAN.repeat(250)],
  ["few accents, all late", ENGLISH.repeat(2000), 0xe9, ` ${"The café was shut. ".repeat(12)}`],
])("UTF-8 with %s loses only that byte", (_, before, byte, after) => {
  const bytes = withByte(before, byte, after);
  expect(decodeText(bytes)).toBe(`${before}\uFFFD${after}`);
  expect(toUtf8(bytes).toString()).toBe(`${before}\uFFFD${after}`);
});

test("a byte-order mark settles it, however short the text", () => {
  expect(decodeText(withByte("\uFEFFid,title\n1,Süden", 0x92, "\n"))).toBe("id,title\n1,Süden\uFFFD\n");
});

test("a book stays UTF-8 wherever a few stray bytes fall", () => {
  const stray = fc.tuple(fc.nat(), fc.integer({ min: 0x80, max: 0xff }));
  fc.assert(
    fc.property(
      fc.constantFrom(GERMAN, POLISH, RUSSIAN, JAPANESE),
      fc.array(stray, { maxLength: 3 }),
      (line, strays) => {
        const bytes = Buffer.from(line.repeat(300));
        for (const [at, byte] of strays) bytes[at % bytes.length] = byte;
        return decodeText(bytes) === bytes.toString();
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});

test.each([
  ["windows-1252", GERMAN],
  ["iso-8859-2", POLISH],
  ["windows-1251", RUSSIAN],
  ["koi8-r", RUSSIAN],
  ["shift_jis", JAPANESE],
  ["euc-jp", JAPANESE],
])("%s is read in a book, after a long English preface and in a small table", (encoding, line) => {
  for (const text of [line.repeat(500), ENGLISH.repeat(1000) + line.repeat(50), `id;title\n1;${line}`]) {
    expect(decodeText(iconv.encode(text, encoding))).toBe(text);
  }
});

test("one pair of quotation marks tells Windows-1252 from Latin-1", () => {
  const text = `${GERMAN.repeat(501)}„Halt“\n${GERMAN.repeat(500)}`;
  expect(decodeText(iconv.encode(text, "windows-1252"))).toBe(text);
});

test.each(["utf16le", "utf16be", "utf32le", "utf32be"])("%s is read with or without its mark", (encoding) => {
  const text = GERMAN.repeat(100);
  for (const addBOM of [true, false]) expect(decodeText(iconv.encode(text, encoding, { addBOM }))).toBe(text);
});

test.each(["", "<meta charset=utf-8>", "<meta charset=iso-8859-1>"])(
  "UTF-8 HTML with a stray byte keeps its accents under '%s'",
  async (meta) => {
    const bytes = withByte(`<html><head>${meta}</head><body><p>${GERMAN.repeat(20)}`, 0x92, "</p></body></html>");
    expect((await readOne(bytes, "book.html")).pages?.[0].text).toContain("über die Brücke nach Süden");
  },
);
