import { type Parameters, score, type TrainedModel } from "./models.ts";
import { decodeWordsAndPairs } from "./word-pairs.ts";

export interface Scoring {
  model: TrainedModel;
  parameters: Parameters;
  books: (Uint8Array | undefined)[];
}

/** A book without features scores NaN. */
export default function scoreBooks({ model, parameters, books }: Scoring): Float64Array {
  const rows = books.map((book) => decodeWordsAndPairs(book ?? new Uint8Array()));
  return score(model, parameters, rows).map((value, at) => (books[at] ? value : Number.NaN));
}
