import { distance } from "fastest-levenshtein";

/** " Did you mean …?" for the known name nearest to a mistyped one, or nothing if none is near. */
export function didYouMean(typed: string, known: Iterable<string>): string {
  let nearest: string | undefined;
  let least = Math.max(2, typed.length / 3) + 1;
  for (const name of known) {
    if (Math.abs(name.length - typed.length) >= least) continue;
    const edits = distance(typed.toLowerCase(), name.toLowerCase());
    if (edits < least && edits < name.length) [nearest, least] = [name, edits];
  }
  return nearest === undefined ? "" : ` Did you mean "${nearest}"?`;
}
