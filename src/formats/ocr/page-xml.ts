import { GleanerError } from "../../basics/errors.ts";
import type { Box, Document, FormatInput, Page } from "../format.ts";
import { child, children, descendants, type Element, parseXml, rawText } from "../xml/tree.ts";
import { composePage, type OcrBlock, type OcrLine, union, wordsOf } from "./compose-page.ts";

const UNUSED = ["TextStyle", "Baseline", "AlternativeImage", "Graphemes"];

/** PRImA's PAGE, 2009 to 2019, with Transkribus's table cells. */
export async function* readPageXml(input: FormatInput): AsyncGenerator<Document> {
  const ignored = new Set(input.textOnly ? [...UNUSED, "Coords"] : UNUSED);
  const pages = descendants(await parseXml(input.chunks(), { ignored }), "Page");
  if (pages.length === 0) throw new GleanerError("it is PAGE XML without a <Page>");
  yield { record: {}, pages: pages.map((page) => pageOf(page, input.textOnly)) };
}

function pageOf(page: Element, textOnly: boolean | undefined): Page {
  const places = new Map(referencesIn(child(page, "ReadingOrder")).map((id, place) => [id, place]));
  const regions: { region: Element; place: number }[] = [];
  const visit = (parent: Element, inherited: number): void => {
    for (const region of inOrder(children(parent).filter(({ name }) => /Region$|^TableCell$/.test(name)))) {
      const place = places.get(region.attributes.id) ?? inherited;
      regions.push({ region, place });
      visit(region, place);
    }
  };
  visit(page, places.size);
  const blocks = regions.sort((one, other) => one.place - other.place).map(({ region }) => blockOf(region));
  const { imageWidth, imageHeight } = page.attributes;
  return composePage(blocks, { width: Number(imageWidth), height: Number(imageHeight) }, textOnly);
}

function referencesIn(group: Element | undefined): string[] {
  return inOrder(children(group)).flatMap((member) => [member.attributes.regionRef ?? [], referencesIn(member)].flat());
}

/** By `index`, or by Transkribus's stand-in for it, where every element has one. */
function inOrder(elements: Element[]): Element[] {
  const indexOf = ({ attributes }: Element): number =>
    Number(attributes.index ?? /readingOrder\s*\{index:\s*(\d+)/.exec(attributes.custom ?? "")?.[1]);
  return elements.some((element) => Number.isNaN(indexOf(element)))
    ? elements
    : elements.toSorted((one, other) => indexOf(one) - indexOf(other));
}

function blockOf(region: Element): OcrBlock {
  const lines = inOrder(children(region, "TextLine"));
  const ownLines = transcription(region)
    .split(/\r?\n/)
    .map((line) => line.trim());
  const block = lines.map(lineOf);
  if (block.every(({ words }) => words.length === 0)) {
    // A region that holds others may repeat their text.
    if (descendants(region, "TextRegion", "TableCell").some((inner) => descendants(inner, "TextEquiv").length > 0))
      return [];
    return ownLines.map((text, at) => ({
      words: wordsOf(text),
      box: ownLines.length === block.length ? block[at].box : undefined,
    }));
  }
  // Lines may be stored in any order; the region's own text then shows the right one.
  const texts = lines.map((line) => transcription(line).trim());
  const places = new Map(ownLines.map((text, place) => [text, place]));
  if (new Set(texts).size < texts.length || texts.some((text) => !places.has(text))) return block;
  const placed = block.map((line, at) => ({ line, place: places.get(texts[at]) ?? 0 }));
  return placed.sort((one, other) => one.place - other.place).map(({ line }) => line);
}

function lineOf(line: Element): OcrLine {
  const words = inOrder(children(line, "Word"))
    .map((word) => ({
      text: (transcription(word) || children(word, "Glyph").map(transcription).join("")).trim(),
      box: boxOf(word),
      glued: false,
    }))
    .filter(({ text }) => text !== "");
  const text = transcription(line).trim();
  // Where a line was corrected and its words were not, the line is right.
  let at = 0;
  const agree = words.every((word) => {
    word.glued = text !== "" && !/\s/.test(text[at] ?? "");
    while (/\s/.test(text[at] ?? "")) at++;
    at += word.text.length;
    return text.startsWith(word.text, at - word.text.length);
  });
  if (words[0]) words[0].glued = false;
  return { words: text === "" || (agree && at === text.length) ? words : wordsOf(text), box: boxOf(line) };
}

function transcription(element: Element): string {
  const [best] = inOrder(children(element, "TextEquiv"));
  return rawText(child(best, "Unicode")) || rawText(child(best, "PlainText"));
}

function boxOf(element: Element): Box | undefined {
  const coords = child(element, "Coords");
  const written = coords?.attributes.points
    ?.trim()
    .split(/\s+/)
    .map((point) => point.split(","));
  const points = (written ?? children(coords, "Point").map(({ attributes }) => [attributes.x, attributes.y]))
    .map(([x, y]) => ({ x: Number(x), y: Number(y), w: 0, h: 0 }))
    .filter(({ x, y }) => Number.isFinite(x + y));
  return points.length > 0 ? union(points) : undefined;
}
