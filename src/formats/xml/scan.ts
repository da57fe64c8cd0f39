import { createRequire } from "node:module";
import { decodeText } from "../decode-text.ts";
import { type Chunks, TAG_END, utf8Pieces } from "../utf8-pieces.ts";
import { type XmlHandler, XmlScanner } from "./scanner.ts";

const DECLARED_ENCODING = /<(?:\?xml[^>]*encoding|meta[^>]*charset)\s*=\s*["']?(?!utf)([\w-]+)/i;
const PROLOGUE_BYTES = 1024;

/** XML or HTML as UTF-8. What is not UTF-8 already is read in the encoding that the file declares. */
export async function* markupPieces(chunks: Chunks): AsyncGenerator<Buffer> {
  let prologue: string | undefined;
  const decode = (bytes: Buffer): string => {
    prologue ??= bytes.toString("latin1", 0, PROLOGUE_BYTES);
    const declared = DECLARED_ENCODING.exec(prologue)?.[1] ?? "";
    const iconv: typeof import("iconv-lite") = createRequire(import.meta.url)("iconv-lite");
    return iconv.encodingExists(declared) ? iconv.decode(bytes, declared) : decodeText(bytes);
  };
  for await (const piece of utf8Pieces(chunks, TAG_END, decode)) {
    prologue ??= piece.toString("latin1", 0, PROLOGUE_BYTES);
    yield piece;
  }
}

export async function scanXml(chunks: Chunks, handler: XmlHandler): Promise<void> {
  const scanner = new XmlScanner(handler);
  for await (const piece of markupPieces(chunks)) scanner.write(piece);
  scanner.end();
}
