import { constants, deflateRawSync, inflateRawSync } from "node:zlib";
import type { Lexicon } from "./lexicon.ts";
import { LINES, PAIRS } from "./terms.ts";
import type { Themes } from "./themes.ts";
import type { WordRates } from "./word-rates.ts";

/** `WordRates` as JSON, with each long array made text by `packArray`. */
export interface StoredRates extends Pick<Lexicon, "books" | "lines">, Pick<Themes, "centre" | "radius"> {
  name: string;
  /** The first version has neither this nor `trust`. */
  version?: Lexicon["version"];
  trust?: string;
  terms: string;
  rates: string;
  loadings: string;
}

/** Twice what the largest array can be. */
const MOST_BYTES = 1 << 22;

// Every model that is saved carries the same rates, which are packed only once.
const storedForms = new WeakMap<WordRates, StoredRates>();

export function storeRates(rates: WordRates): StoredRates {
  const { name, lexicon, themes } = rates;
  const stored = storedForms.get(rates) ?? {
    name,
    ...lexicon,
    ...themes,
    terms: packArray(lexicon.terms),
    rates: packArray(lexicon.rates),
    trust: packArray(lexicon.trust),
    loadings: packArray(themes.loadings),
  };
  storedForms.set(rates, stored);
  return stored;
}

export function ratesFrom(stored: StoredRates): WordRates {
  const { name, version = 1, books, lines, centre, radius, loadings } = stored;
  const rates = new Float32Array(unpackArray(stored.rates));
  const terms = new Int32Array(unpackArray(stored.terms));
  const trust = stored.trust ? new Uint8Array(unpackArray(stored.trust)) : new Uint8Array(terms.length).fill(255);
  // The first version knew no pairs, and numbered the kinds of line from where those now start.
  for (let at = terms.length - 1; version === 1 && terms[at] >= PAIRS; at--) terms[at] += LINES - PAIRS;
  const unpacked = {
    name,
    lexicon: { version, books, lines, terms, rates, trust },
    themes: { centre, radius, loadings: new Int8Array(unpackArray(loadings)) },
  };
  storedForms.set(unpacked, stored);
  return unpacked;
}

/** Deflated, in base 64. The numbers are mostly small but never repeat, so a search for repeats would be wasted. */
export function packArray(array: Int8Array | Uint8Array | Int32Array | Float32Array): string {
  return deflateRawSync(array, { strategy: constants.Z_RLE, chunkSize: 1 << 18 }).toString("base64");
}

export function unpackArray(text: string): ArrayBuffer {
  return new Uint8Array(
    inflateRawSync(Buffer.from(text, "base64"), { maxOutputLength: MOST_BYTES, chunkSize: 1 << 18 }),
  ).buffer;
}
