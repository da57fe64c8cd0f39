import { groupBy, oncePerKey } from "../../basics/collections.ts";
import type { Box, Page } from "../../formats/format.ts";
import {
  isObject,
  type JsonObject,
  list as listOf,
  object,
  objects,
  string,
  strings,
  withoutHtml,
} from "../../formats/json/values.ts";
import { composePage, type OcrLine, union, wordsOf } from "../../formats/ocr/compose-page.ts";
import type { Size } from "../../formats/scan/size.ts";
import type { Outline } from "./page-texts.ts";

/** Best first, since lines give both the text and its shape. */
const LEVELS = ["line", "word", "paragraph", "block", "page"];
const TRANSCRIBING = /painting|supplementing|transcribing|contentAsText/i;

/** Where a manifest has text other than in OCR files: in each canvas's annotations, or in one file for the whole. */
export function iiifTexts(manifest: JsonObject): Pick<Outline, "annotations" | "wholeTexts"> {
  const [sequence] = objects(manifest.sequences);
  const canvases = objects(manifest.items ?? sequence?.canvases);
  const linked = [manifest.rendering, manifest.seeAlso, sequence?.rendering].flatMap(objects);
  const ofKind = (kind: RegExp): string[] =>
    linked
      .filter((link) => kind.test(strings(link.format, link.id, link["@id"]).join(" ")))
      .flatMap((link) => string(link.id, link["@id"]) ?? []);
  return {
    annotations: canvases.map((canvas) =>
      [canvas.annotations, canvas.otherContent]
        .flat()
        .flatMap((list): (string | JsonObject)[] =>
          isObject(list) && (list.items || list.resources)
            ? [list]
            : strings(isObject(list) ? (list.id ?? list["@id"]) : list),
        ),
    ),
    wholeTexts: [...ofKind(/_djvu\.xml$/), ...ofKind(/^text\/plain/)],
  };
}

/**
 * The transcription in a list of annotations, of Presentation 2 or 3. Comments and tags are no part of it. `textAt` fetches
 * a text of which annotations give only a stretch.
 */
export async function annotatedPage(
  list: JsonObject,
  size: Size,
  textAt: (address: string) => Promise<string>,
  textOnly?: boolean,
): Promise<Page> {
  const lines: OcrLine[] = [];
  const fetched = oncePerKey(textAt);
  const all = objects(list.items ?? list.resources).filter(({ motivation }) =>
    TRANSCRIBING.test(strings(motivation).join(" ")),
  );
  // Europeana lists the same text as a page, as paragraphs, as lines and as words.
  const levels = groupBy(all, levelOf);
  const [annotations = all] = LEVELS.flatMap((level) => (levels.has(level) ? [levels.get(level)] : []));
  for (const annotation of annotations) {
    const text = await textOf(annotation.body ?? annotation.resource, fetched);
    const box = boxOf(annotation.target ?? annotation.on);
    if (text.trim() === "") continue;
    const isLine = levelOf(annotation) === "line";
    const last = lines.at(-1);
    if (!box || text.trim().includes("\n")) lines.push(...text.split("\n").map((line) => ({ words: wordsOf(line) })));
    else if (!isLine && last?.box && carriesOn(last.box, box))
      Object.assign(last, { words: [...last.words, ...wordsOf(text)], box: union([last.box, box]) });
    else lines.push({ words: wordsOf(text), box });
  }
  const page = composePage([lines], size, textOnly);
  return page.hasLayout && !lines.some(({ box }) => box) ? { text: page.text } : page;
}

function levelOf(annotation: JsonObject): string {
  return string(annotation.textGranularity, annotation.dcType, annotation["dc:type"])?.toLowerCase() ?? "";
}

async function textOf(given: unknown, textAt: (address: string) => Promise<string>): Promise<string> {
  const [body = {}] = objects(given);
  const written = string(body.value, body.chars, body["cnt:chars"]);
  if (written !== undefined) return string(body.format) === "text/html" ? withoutHtml(written) : written;
  const link = string(given, body.id, body["@id"], body.source, body.full) ?? "";
  const [selector = {}] = objects(body.selector);
  const [, start = selector.start, end = selector.end] =
    /char=(\d+),(\d+)/.exec(`${link} ${string(selector.value)}`) ?? [];
  const isText =
    start !== undefined ||
    /FullTextResource/.test(strings(body.type, body["@type"]).join()) ||
    /\/fulltext\//.test(link);
  if (!link || !isText) return "";
  const text = await textAt(link.replace(/#.*/, ""));
  return start === undefined ? text : text.slice(Number(start), Number(end));
}

function boxOf(targets: unknown): Box | undefined {
  const [target] = listOf(targets);
  const fragment = string(target, object(target).id, objects(object(target).selector)[0]?.value);
  const [x, y, w, h] =
    /xywh=(?:pixel:)?([\d.]+),([\d.]+),([\d.]+),([\d.]+)/
      .exec(fragment ?? "")
      ?.slice(1)
      .map(Number) ?? [];
  return w > 0 && h > 0 ? { x, y, w, h } : undefined;
}

/** Some libraries annotate each word. The next one of a line is level with it, and near its end. */
function carriesOn(line: Box, word: Box): boolean {
  const middle = word.y + word.h / 2;
  const gap = word.x - line.x - line.w;
  return middle > line.y && middle < line.y + line.h && gap > -line.h && gap < 3 * line.h;
}
