import { createHash } from "node:crypto";
import type { PackedRow } from "../learners/sparse-rows.ts";
import type { CountedBook, TitleTerms } from "./counted-book.ts";
import { type Lexicon, makeLexicon } from "./lexicon.ts";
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

export type ProfileMaker = (book: CountedBook) => PackedRow;

/** Measures a random sample, and gives the means to profile any book by the result. */
export function measureRates(
  books: readonly CountedBook[],
  titles: readonly TitleTerms[],
): { rates: WordRates; profileOf: ProfileMaker } {
  const lexicon = makeLexicon(books, titles);
  const profiler = new Profiler(lexicon);
  const made = new Map(books.slice(0, SAMPLE_SIZES.themes).map((book) => [book, profiler.profile(book)]));
  const themes = findThemes(lexicon, [...made.values()]);
  let fill: ReturnType<typeof themeFiller> | undefined;
  const newProfile: ProfileMaker = (book) => {
    fill ??= themeFiller(lexicon, themes);
    return fill(profiler.profile(book));
  };
  const name = createHash("sha256").update(lexicon.terms).update(lexicon.rates).update(themes.loadings).digest("hex");
  return {
    rates: { name: name.slice(0, 12), lexicon, themes },
    profileOf: (book) => made.get(book) ?? newProfile(book),
  };
}

export function profileMaker({ lexicon, themes }: WordRates): ProfileMaker {
  const [profiler, fill] = [new Profiler(lexicon), themeFiller(lexicon, themes)];
  return (book) => fill(profiler.profile(book));
}
