import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/** Text in whatever encoding it was saved in, without a byte-order mark. */
export function decodeText(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString("utf8").replace(/^\uFEFF/, "");
  // Loaded here because most files never need them, and loading takes longer than reading a hundred books.
  const chardet: typeof import("chardet") = require("chardet");
  const iconv: typeof import("iconv-lite") = require("iconv-lite");
  return iconv.decode(bytes, chardet.analyse(bytes).find(({ name }) => iconv.encodingExists(name))?.name ?? "utf8");
}
