import { toUtf8 } from "../decode-text.ts";
import { type Chunks, textPieces } from "../text-pieces.ts";
import { type XmlHandler, XmlScanner } from "./scanner.ts";

const DECLARED_ENCODING = /<(?:\?xml[^>]*encoding|meta[^>]*charset)\s*=\s*["']?(?!utf)([\w-]+)/i;
const PROLOGUE_BYTES = 1024;
const TAG_END = 0x3e;

/** XML or HTML as UTF-8. What is not UTF-8 already is read in the encoding that the file declares. */
export async function* markupPieces(chunks: Chunks): AsyncGenerator<Buffer> {
  let declared: string | undefined;
  for await (const piece of textPieces(chunks, TAG_END)) {
    declared ??= DECLARED_ENCODING.exec(piece.toString("latin1", 0, PROLOGUE_BYTES))?.[1] ?? "";
    yield toUtf8(piece, declared);
  }
}

export async function scanXml(chunks: Chunks, handler: XmlHandler): Promise<void> {
  const scanner = new XmlScanner(handler);
  for await (const piece of markupPieces(chunks)) scanner.write(piece);
  scanner.end();
}
