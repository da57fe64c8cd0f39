import { splitPatterns } from "../parts/patterns.ts";

/** What is typed is one phrase, or several with | between them. With each phrase in quotes, it is read as in the catalogue. */
export function phrasesIn(typed: string): string[] {
  if (/^["“„][^"“”]+["“”](\s*["“„][^"“”]+["“”])+$/.test(typed.trim())) return splitPatterns(typed);
  return typed
    .split("|")
    .map((phrase) => phrase.trim())
    .filter(Boolean);
}
