import { GleanerError } from "../basics/errors.ts";
import { didYouMean } from "../basics/wording.ts";
import { type Label, VERDICTS } from "./label.ts";

const SPELLINGS: Record<Label["verdict"], string[]> = {
  yes: ["yes", "y", "true", "1", "ja", "j", "wahr", "relevant", "positive", "include", "included"],
  no: ["no", "n", "false", "0", "nein", "falsch", "irrelevant", "negative", "exclude", "excluded"],
  partly: ["partly", "partial", "partially", "teilweise", "teils"],
  unsure: ["unsure", "?", "maybe", "uncertain", "unsicher", "unklar", "vielleicht"],
  withdrawn: ["withdrawn", "undo"],
};

export function verdictOf(text: string): Label["verdict"] | undefined {
  const plain = text
    .trim()
    .toLowerCase()
    .replace(/^([01])[.,]0+$/, "$1");
  return Object.entries(SPELLINGS).find(([, words]) => words.includes(plain))?.[0] as Label["verdict"] | undefined;
}

export function parseVerdict(text: string): Label["verdict"] {
  const verdict = verdictOf(text);
  if (verdict) return verdict;
  throw new GleanerError(`"${text}" is no verdict.${didYouMean(text, VERDICTS)} Write yes, partly, no or unsure.`);
}

/** "12–40; 55" becomes "12-40, 55". */
export function parsePageRange(text: string): string {
  const spans = text.split(/[,;]/).map((span) => {
    const [, first, last = first] =
      /^\s*(?:(?:pp?|S)\.\s*)?(\d{1,6})\s*(?:[-–]\s*(\d{1,6})\s*)?$/.exec(span)?.map(Number) ?? [];
    const end = Number.isNaN(last) ? first : last;
    if (!(first >= 1 && end >= first)) throw new GleanerError(`"${text}" is no range of pages. Write it as 12-40, 55.`);
    return end === first ? `${first}` : `${first}-${end}`;
  });
  return spans.join(", ");
}

/** Free text in the one form that a label file gives back unchanged. */
export function tidy(text: string): string {
  return text.replace(/\r\n?/g, "\n").normalize("NFC").trim();
}

/** "Fiction, sea voyage" becomes ["fiction", "sea voyage"]. Lower case keeps one tag from being counted as two. */
export function parseTags(texts: readonly string[]): string[] {
  const tags = texts.flatMap((text) => text.split(/[,;\n]/)).map((tag) => tidy(tag).toLowerCase());
  return [...new Set(tags.filter(Boolean))];
}
