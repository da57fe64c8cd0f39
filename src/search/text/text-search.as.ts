export {
  closeWord,
  filled,
  fold,
  foldings,
  gapAt,
  input,
  letters,
  MOST_FOLDED,
  pointAt,
  unknown,
} from "./letters.part.as";
export { clue, findHits, findKinds, hits, kindOffsets, LONGEST_HIT, pattern } from "./match.part.as";
export { ROWS, sign, signatures } from "./signature.part.as";
