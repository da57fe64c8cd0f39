import { titleTerms } from "../../text/counted-book.ts";
import { columnOf } from "../../text/lexicon.ts";
import type { Profile } from "../../text/profile.ts";
import { TITLE, termIn } from "../../text/terms.ts";
import { countWords, decodeCounts } from "../../text/word-counts.ts";
import { TooFewLabels } from "../method.ts";
import type { ProfiledBooks } from "./profiled-books.ts";

/** A definition or a passage as a book of its own. Its words stand for a title too, since titles often name the genre. */
export function descriptionProfile(books: ProfiledBooks, text: string): Profile {
  const { lexicon } = books.rates;
  const { counts } = countWords(Buffer.from(text));
  const { hashes } = decodeCounts(counts);
  const known = hashes.filter((hash) => columnOf(lexicon, hash) >= 0 || columnOf(lexicon, termIn(TITLE, hash)) >= 0);
  if (known.length === 0) {
    throw new TooFewLabels(
      "Hardly any book has a word of the definition or passage. Give a longer one in the language of the books, or label a book yes.",
    );
  }
  if (known.length < hashes.length / 2) {
    books.task.onNotice?.(
      "Hardly any book has most words of the definition or passage. Is it in the language of the books?",
    );
  }
  return books.profileOf({ counts, title: titleTerms(text), wordsOnly: false, isDescription: true });
}
