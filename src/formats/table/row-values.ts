import { GleanerError } from "../../basics/errors.ts";
import { toUtf8 } from "../decode-text.ts";
import { isObject, type JsonObject, string } from "../json/values.ts";
import { LIMITS } from "../limits.ts";
import { listWrittenIn } from "./written-lists.ts";

/** A row by its headings. A value is whatever JSON or Parquet can hold; a long text may stay bytes. */
export type Row = Map<string, unknown>;

/** An object with more keys than this counts words, and describes nothing. */
const MOST_INNER_KEYS = 60;
const DEEPEST = 3;
const SPACE = 0x20;
const FORM_FEED = 0x0c;
const OPENING_BRACKET = 0x5b;
/** What lies within these is named as if it stood beside them. */
export const WRAPPER = /^(?:meta|metadata|info|attributes|properties|row|_source|fields)$/i;
export const WORD_COUNTS = /^unigramCount$/;

/** Inner objects become columns such as `source.name`. */
export function rowOf(json: JsonObject): Row {
  const row: Row = new Map();
  const add = (object: JsonObject, prefix: string, depth: number): void => {
    for (const key in object) {
      const value = WRAPPER.test(key) ? parsedIfJson(object[key]) : object[key];
      const name = prefix === "" && depth > 0 && Object.hasOwn(json, key) ? `metadata.${key}` : prefix + key;
      if (!isObject(value) || value instanceof Uint8Array || WORD_COUNTS.test(key)) row.set(name, value);
      else if (depth < DEEPEST && !/gramCount$/.test(key) && Object.keys(value).length <= MOST_INNER_KEYS)
        add(value, WRAPPER.test(key) ? prefix : `${name}.`, depth + 1);
    }
  };
  add(json, "", 0);
  return row;
}

/** Hugging Face's sets often pack their metadata into one string. */
export function parsedIfJson(value: unknown): unknown {
  const text = value instanceof Uint8Array ? cellOf(value) : value;
  if (typeof text !== "string" || text[0] !== "{") return value;
  try {
    return JSON.parse(text);
  } catch {
    return value;
  }
}

/** A value as a spreadsheet would show it. */
export function cellOf(value: unknown, depth = 0): string {
  if (typeof value === "string") return value.trim();
  if (value === null || value === undefined || Number.isNaN(value) || depth > DEEPEST) return "";
  if (value instanceof Uint8Array) return bufferOf(value).toString().trim();
  if (value instanceof Date) return value.toJSON()?.replace("T00:00:00.000Z", "") ?? "";
  if (Array.isArray(value)) {
    return value
      .map((entry) => cellOf(entry, depth + 1))
      .filter(Boolean)
      .join("; ");
  }
  if (!isObject(value)) return String(value);
  const person = [
    string(value.family, value.lastName, value.last_name),
    string(value.given, value.firstName, value.first_name),
  ];
  return string(value.value, value.name, value.label, value.title, value.tag, person.filter(Boolean).join(", ")) ?? "";
}

/** A text, a list of pages or a count of words, as UTF-8 with a form feed between pages. */
export function textOf(value: unknown, betweenEntries = "\n\f"): Buffer {
  if (typeof value === "string" || value instanceof Uint8Array) {
    const utf8 = trimmed(typeof value === "string" ? Buffer.from(value) : toUtf8(bufferOf(value)));
    const entries = utf8[0] === OPENING_BRACKET && listWrittenIn(utf8.toString());
    return entries ? textOf(entries, betweenEntries) : utf8;
  }
  if (isObject(value)) return wordsOf(value);
  if (!Array.isArray(value)) return Buffer.from(cellOf(value));
  const pageOf = (entry: unknown): string => {
    if (entry instanceof Uint8Array) return bufferOf(entry).toString();
    return (isObject(entry) ? string(entry.text, entry.fullText, entry.content, entry.ocr) : string(entry)) ?? "";
  };
  return Buffer.from(value.map((entry) => pageOf(entry).replaceAll("\f", "\n")).join(betweenEntries));
}

/** As a cell of CSV is, so that a table gives the same texts in every format. Blank pages at the start stay. */
function trimmed(utf8: Buffer): Buffer {
  let start = 0;
  let end = utf8.length;
  while (end > 0 && utf8[end - 1] <= SPACE) end--;
  while (start < end && utf8[start] <= SPACE && utf8[start] !== FORM_FEED) start++;
  return utf8.subarray(start, end);
}

function wordsOf(counts: JsonObject): Buffer {
  let characters = 0;
  const runs = Object.entries(counts).map(([word, count]) => {
    const times = Number.isInteger(count) ? Math.max(0, count as number) : 0;
    characters += (word.length + 1) * times;
    if (characters > LIMITS.countedCharacters) throw new GleanerError("its word counts add up to over 200 MB");
    return `${word} `.repeat(times);
  });
  return Buffer.from(runs.join(""));
}

function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}
