import { createHash } from "node:crypto";
import type { PackedRow } from "../learners/sparse-rows.ts";
import { type CountedBook, type Lexicon, makeLexicon } from "./lexicon.ts";
import { Profiler } from "./profiler.ts";
import { findThemes, type Themes, themeFiller } from "./themes.ts";

/** All that a profile takes from the collection. The same sample of books always gives the same name. */
export interface WordRates {
  name: string;
  lexicon: Lexicon;
  themes: Themes;
}

/** `WordRates` as JSON, with each long array in base 64. */
export interface StoredRates extends Pick<Lexicon, "books" | "lines">, Pick<Themes, "centre" | "radius"> {
  name: string;
  terms: string;
  rates: string;
  loadings: string;
}

/** Larger samples than these take longer and rank no better. */
export const BOOKS_FOR_RATES = 8192;
const BOOKS_FOR_THEMES = 1280;

export type ProfileMaker = (unit: number) => PackedRow;

/** Measures a sample, in its given order, and gives the means to profile any book by the result. */
export function measureRates(
  sample: readonly number[],
  read: (unit: number) => CountedBook,
): { stored: StoredRates; profileOf: ProfileMaker } {
  const lexicon = makeLexicon(sample, read);
  const profiler = new Profiler(lexicon);
  const begun = new Map(sample.slice(0, BOOKS_FOR_THEMES).map((unit) => [unit, profiler.profile(read(unit))]));
  const themes = findThemes(lexicon, [...begun.values()]);
  const fill = themeFiller(lexicon, themes);
  const name = createHash("sha256").update(lexicon.terms).update(lexicon.rates).update(themes.loadings).digest("hex");
  return {
    stored: {
      ...lexicon,
      ...themes,
      name: name.slice(0, 12),
      terms: toBase64(lexicon.terms),
      rates: toBase64(lexicon.rates),
      loadings: toBase64(themes.loadings),
    },
    profileOf: (unit) => fill(begun.get(unit) ?? profiler.profile(read(unit))),
  };
}

export function profileMaker({ lexicon, themes }: WordRates, read: (unit: number) => CountedBook): ProfileMaker {
  const [profiler, fill] = [new Profiler(lexicon), themeFiller(lexicon, themes)];
  return (unit) => fill(profiler.profile(read(unit)));
}

export function ratesFrom({ name, books, lines, centre, radius, terms, rates, loadings }: StoredRates): WordRates {
  return {
    name,
    lexicon: { books, lines, terms: new Uint32Array(fromBase64(terms)), rates: new Float32Array(fromBase64(rates)) },
    themes: { centre, radius, loadings: new Int8Array(fromBase64(loadings)) },
  };
}

export function toBase64({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  return Buffer.from(buffer, byteOffset, byteLength).toString("base64");
}

export function fromBase64(text: string): ArrayBuffer {
  return new Uint8Array(Buffer.from(text, "base64")).buffer;
}
