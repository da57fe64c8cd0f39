import type { Profile } from "../../text/profile.ts";
import { type CountedBook, titleTerms } from "../../text/counted-book.ts";
import { type ProfileMaker, profileMaker, type WordRates } from "../../text/word-rates.ts";

export interface BooksToProfile {
  rates: Omit<WordRates, "themes"> & Partial<WordRates>;
  books: (Omit<CountedBook, "title"> & { title: string })[];
}

let last: { name: string; profileOf: ProfileMaker } | undefined;

export default function profileBooks({ rates, books }: BooksToProfile): Profile[] {
  if (last?.name !== rates.name) last = { name: rates.name, profileOf: profileMaker(rates) };
  const { profileOf } = last;
  return books.map((book) => profileOf({ ...book, title: titleTerms(book.title) }));
}
