import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import { GleanerError } from "../basics/errors.ts";

const require = createRequire(import.meta.url);

const SAMPLE_BYTES = 2048;
const LEAD_BYTES = 16;
/** What chardet gives UTF-8 when it has seen nothing for or against it. */
const ONLY_ASCII_CONFIDENCE = 10;
/** One such byte is all that tells a Windows code page from its ISO twin, so a sample must not miss it. */
const WINDOWS_ONLY = /[\x80-\xff]{0,3}[\x80-\x9f][\x80-\xbf]{0,2}/;

/** Text in whatever encoding it was saved in, without a byte-order mark. XML and HTML may have `declared` theirs. */
export function decodeText(bytes: Buffer, declared = ""): string {
  if (isUtf8(bytes) || bytes.toString("hex", 0, 3) === "efbbbf") return bytes.toString().replace(/^\uFEFF/, "");
  // Loaded here because most files never need them, and loading takes longer than reading a hundred books.
  const chardet: typeof import("chardet") = require("chardet");
  const iconv: typeof import("iconv-lite") = require("iconv-lite");
  const matches = chardet.analyse(sampleOf(bytes));
  // chardet lists UTF-8 only if over ten characters are sound for each fault, yet then ranks it below Latin-1.
  if (matches.some(({ name, confidence }) => name === "UTF-8" && confidence > ONLY_ASCII_CONFIDENCE)) {
    return iconv.decode(bytes, "utf8");
  }
  const encoding = iconv.encodingExists(declared) ? declared : (matches[0]?.name ?? "");
  if (!iconv.encodingExists(encoding)) throw new GleanerError("its encoding is not known; save it as UTF-8");
  return iconv.decode(bytes, encoding);
}

/** chardet is slow and samples only files on disk, so it is shown passages with more than ASCII from all over. */
function sampleOf(bytes: Buffer): Buffer {
  const head = bytes.subarray(0, SAMPLE_BYTES);
  // Passages would put UTF-16 and UTF-32 out of step.
  if (bytes.length <= SAMPLE_BYTES || isWide(head) || head.subarray(0, 32).includes(0)) return head;
  const text = bytes.toString("latin1");
  const passages: string[] = [];
  let end = 0;
  // Each runs on to a space, which is never part of another character.
  for (const { 0: rest, index } of text.matchAll(/[\x80-\xff].{0,16}[^\0- ]*/gs)) {
    passages.push(text.slice(Math.max(end, index - LEAD_BYTES), index + rest.length + 1));
    end = index + rest.length;
  }
  const step = Math.ceil(passages.reduce((sum, { length }) => sum + length, 0) / SAMPLE_BYTES);
  // Not from the very start, where stray bytes are common and make chardet give up on UTF-8 at once.
  const chosen = passages.filter((_, at) => at % step === Math.min(step, passages.length) >> 1);
  const sample = chosen.join("").slice(0, 2 * SAMPLE_BYTES);
  const windows = WINDOWS_ONLY.test(sample) ? "" : (WINDOWS_ONLY.exec(text)?.[0] ?? "");
  return Buffer.from(sample + windows, "latin1");
}

/** Like `decodeText`, for readers that work on bytes. UTF-8 is not copied. */
export function toUtf8(bytes: Buffer, declared?: string): Buffer {
  return isUtf8(bytes) ? bytes : Buffer.from(decodeText(bytes, declared));
}

/** Whether a file is marked as UTF-16 or UTF-32, whose bytes cannot be searched for ASCII. */
export function isWide(head: Buffer): boolean {
  return /^(?:fffe|(?:0000)?feff)/.test(head.toString("hex", 0, 4));
}
