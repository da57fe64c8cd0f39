import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import { GleanerError } from "../errors.ts";

const require = createRequire(import.meta.url);

/** Text in whatever encoding it was saved in, without a byte-order mark. XML and HTML may have `declared` theirs. */
export function decodeText(bytes: Buffer, declared = ""): string {
  if (isUtf8(bytes)) return bytes.toString().replace(/^\uFEFF/, "");
  // Loaded here because most files never need them, and loading takes longer than reading a hundred books.
  const chardet: typeof import("chardet") = require("chardet");
  const iconv: typeof import("iconv-lite") = require("iconv-lite");
  const encoding = iconv.encodingExists(declared) ? declared : (chardet.detect(bytes) ?? "");
  if (!iconv.encodingExists(encoding)) throw new GleanerError("its encoding is not known; save it as UTF-8");
  return iconv.decode(bytes, encoding);
}

/** Like `decodeText`, for readers that work on bytes. UTF-8 is not copied. */
export function toUtf8(bytes: Buffer, declared?: string): Buffer {
  return isUtf8(bytes) ? bytes : Buffer.from(decodeText(bytes, declared));
}

/** Whether a file is marked as UTF-16 or UTF-32, whose bytes cannot be searched for ASCII. */
export function isWide(head: Buffer): boolean {
  return /^(?:fffe|(?:0000)?feff)/.test(head.toString("hex", 0, 4));
}
