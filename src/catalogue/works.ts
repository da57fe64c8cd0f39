import { searchWords } from "../text/wildcards.ts";

const PART = "(?:vol(?:ume)?s?|parts?|pt|books?|bd|band|bandchen|theil|teil|th|tome?|tomus|pars|deel|heft)";
const NUMBER = "(?:\\d+|[ivxl]+)";
const ORDINAL = "(?:\\d+(?:st|nd|rd|th)?|first|second|third|fourth|fifth|(?:erst|zwe[iy]t|dritt|viert|funft)e[rs]?)";
const VOLUME = new RegExp(`\\b(?:${PART} ${NUMBER}(?: (?:of|von) ${NUMBER})?|${ORDINAL} ${PART})\\b`, "g");

const NOBODY = /^\W*(?:anon(?:ym\w*)?|unknown|unbekannt|various|n\. ?n|o\. ?v)\b/i;

// Shorter titles, such as "A sermon", name many works.
const FEWEST_WORDS = { withAuthor: 3, anonymous: 8 };

/** What the catalogue records of a work's volumes and reprints have in common, if this one says enough. */
export function workOf({ title, author }: { title: string | null; author: string | null }): string | undefined {
  const words = searchWords(title ?? "")
    .join(" ")
    .replace(VOLUME, "")
    .split(" ")
    .filter(Boolean);
  const names = NOBODY.test(author ?? "") ? [] : searchWords(author ?? "");
  if (words.length < (names.length > 0 ? FEWEST_WORDS.withAuthor : FEWEST_WORDS.anonymous)) return undefined;
  return `${names.sort().join(" ")}: ${words.join(" ")}`;
}
