import fc from "fast-check";
import { expect, test } from "vitest";
import { countTextPages, pagedText, textOfPage } from "./paged-text.ts";

const pagesOf = (text) => {
  const paged = pagedText({ record: {}, utf8: Buffer.from(text) });
  return Array.from({ length: countTextPages(paged) }, (_, at) => textOfPage(paged, at + 1));
};
const prose = (gap) => Array.from({ length: 3000 }, (_, at) => `Satz ${(at * 7919) % 10007} über Öl.`).join(gap);

test("a text keeps its own pages, whatever ends its lines", () => {
  expect(pagesOf("\ufeffone\r\ntwo\r\n\fthree\f")).toEqual(["one\ntwo", "three", ""]);
});

test("a text without page breaks is divided, and loses nothing", () => {
  fc.assert(
    fc.property(fc.constantFrom("\n", "\n\n", " ", "", "\r\n"), fc.nat(60_000), (gap, length) => {
      const text = prose(gap).slice(0, length);
      const pages = pagesOf(text);
      expect(pages.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
      expect(Math.max(...pages.map((page) => page.length))).toBeLessThanOrEqual(4800);
    }),
    { numRuns: 20 },
  );
  expect(pagesOf("語".repeat(9000)).join("")).toBe("語".repeat(9000));
});

test("a correction near the start leaves most made pages as they were", () => {
  const before = new Set(pagesOf(prose("\n")));
  const after = pagesOf(`${"A title page that was missing.\n".repeat(20)}${prose("\n")}`);
  expect(after.filter((page) => before.has(page)).length).toBeGreaterThan(0.8 * before.size);
});

test("a scanned page is never divided", () => {
  expect(countTextPages(pagedText({ record: {}, pages: [{ text: prose("\n"), hasLayout: true }] }))).toBe(1);
});
