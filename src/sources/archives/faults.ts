import { GleanerError } from "../../basics/errors.ts";

/** What came before the cut is sound. */
export class CutShort extends GleanerError {
  constructor() {
    super("it is cut short");
  }
}

export class Damaged extends GleanerError {
  constructor() {
    super("its compressed data is damaged");
  }
}

/** Archives within archives. */
export const MOST_NESTING = 4;
const MOST_MEMBERS = 2_000_000;
/** OCR in XML packs about 30 to 1. */
const MOST_EXPANSION = 400;
const ALWAYS_ALLOWED_BYTES = 64 * 2 ** 20;

export function checkExpansion(unpacked: number, packed: number): void {
  if (unpacked > ALWAYS_ALLOWED_BYTES + MOST_EXPANSION * packed) {
    throw new GleanerError(`it unpacks to over ${MOST_EXPANSION} times its size; if you trust it, unpack it yourself`);
  }
}

export function checkMemberCount(count: number): void {
  if (count > MOST_MEMBERS) throw new GleanerError("it holds over 2 million files; split it");
}
