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
