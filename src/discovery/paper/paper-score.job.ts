import { type Parameters, score, type TrainedModel } from "./models.ts";
import { decodeWordsAndPairs } from "./word-pairs.ts";

/** A book without features scores NaN. */
export default function scoreBooks(input: {
  model: TrainedModel;
  parameters: Parameters;
  books: (Uint8Array | undefined)[];
}): Float64Array {
  const rows = input.books.map((book) => decodeWordsAndPairs(book ?? new Uint8Array()));
  return score(input.model, input.parameters, rows).map((value, at) => (input.books[at] ? value : Number.NaN));
}
