// How a label file says which words a passage is, so that it finds them in any version of the text.

import { deflateSync, inflateSync } from "node:zlib";
import { GleanerError } from "../../basics/errors.ts";
import type { PlacedPassage } from "../../content/stored-passages.ts";

const MARK = "q~";

type Packed = [place: number[], digest: string | null, quotes: string[], length: number, along: number];

export function passageCell(passage: PlacedPassage): string {
  const { firstPage, firstLine, start, lastPage, lastLine, end, digest, anchor } = passage;
  const { before, opening, ending, after, length, along } = anchor;
  const place = [firstPage, firstLine, start, lastPage, lastLine, end];
  const packed: Packed = [place, digest, [before, opening, ending, after], length, along];
  return MARK + deflateSync(JSON.stringify(packed)).toString("base64url");
}

export function parsePassageCell(cell: string): PlacedPassage {
  try {
    const json = inflateSync(Buffer.from(cell.slice(MARK.length), "base64url"), { maxOutputLength: 10_000 });
    const [place, digest, quotes, length, along]: Packed = JSON.parse(json.toString());
    const [firstPage, firstLine, start, lastPage, lastLine, end] = place;
    const [before, opening, ending, after] = quotes.map(String);
    if (opening && ending && [end, length, along, ...place].every(Number.isFinite)) {
      const anchor = { before, opening, ending, after, length, along };
      return { firstPage, firstLine, start, lastPage, lastLine, end, digest, anchor };
    }
  } catch {
    // What cannot be unpacked has been changed too.
  }
  throw new GleanerError("Its cell under passage has been changed. Take it from the file as it was exported.");
}
