import { distance } from "fastest-levenshtein";

/** "1 book", "1,280 books". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? noun : plural}`;
}

/** The first few of a list, and how many more there are. */
export function firstFew(entries: readonly string[], most: number, separator = ", "): string {
  const rest = entries.length > most ? [`and ${entries.length - most} more`] : [];
  return [...entries.slice(0, most), ...rest].join(separator);
}

/** A name as it must be typed in a command. */
export function asArgument(name: string): string {
  return /^[\p{L}\p{N}_][\p{L}\p{N}_.~-]*$/u.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`;
}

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
