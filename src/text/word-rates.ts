import { createHash } from "node:crypto";
import type { CountedBook } from "./counted-book.ts";
import type { Lexicon } from "./lexicon.ts";
import type { Profile } from "./profile.ts";
import { Profiler } from "./profiler.ts";
import { findThemes, type Themes, themeFiller } from "./themes.ts";

/** All that a profile takes from the collection. The same sample of books always gives the same name. */
export interface WordRates {
  name: string;
  lexicon: Lexicon;
  themes: Themes;
}

/** Larger samples than these take longer and rank no better. */
export const SAMPLE_SIZES = { titles: 16_384, books: 2048, themes: 1280 };

export type ProfileMaker = (book: CountedBook) => Profile;

/** Measures a random sample. The profiles of its first books come of that too. */
export function measureRates(lexicon: Lexicon, books: readonly CountedBook[]): { rates: WordRates; first: Profile[] } {
  const profiler = new Profiler(lexicon);
  const first = books.slice(0, SAMPLE_SIZES.themes).map((book) => profiler.profile(book));
  const themes = findThemes(lexicon, first);
  const name = createHash("sha256")
    .update(lexicon.terms)
    .update(lexicon.rates)
    .update(lexicon.trust)
    .update(themes.loadings)
    .digest("hex");
  return { rates: { name: name.slice(0, 12), lexicon, themes }, first };
}

/** Without `themes`, their entries are left empty. */
export function profileMaker({ lexicon, themes }: { lexicon: Lexicon; themes?: Themes }): ProfileMaker {
  const profiler = new Profiler(lexicon);
  const fill = themes && themeFiller(lexicon, themes);
  return (book) => fill?.(profiler.profile(book)) ?? profiler.profile(book);
}
