import type { Corpus } from "./corpus.ts";
import { type Name, type Reference, referencesOf } from "./reference.ts";

/** BibTeX counts even escaped braces, so they are spelt out too. */
const SPELT_OUT: Record<string, string> = {
  "\\": "textbackslash",
  "{": "textbraceleft",
  "}": "textbraceright",
  "~": "textasciitilde",
  "^": "textasciicircum",
  "<": "textless",
  ">": "textgreater",
  "`": "textasciigrave",
};
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

export async function writeBibtex(corpus: Corpus): Promise<string> {
  return (await referencesOf(corpus)).map(entryOf).join("\n");
}

function entryOf(reference: Reference): string {
  const [year, month, day] = reference.issued;
  const text = (value: string | number | undefined): string | undefined =>
    value === undefined ? undefined : `{${escaped(String(value))}}`;
  const fields = {
    // The second pair of braces keeps a style from changing the letter case.
    title: `{${text(reference.title)}}`,
    author: reference.authors.length > 0 ? `{${reference.authors.map(nameOf).join(" and ")}}` : undefined,
    journal: text(reference.newspaper),
    year: text(year),
    month: MONTHS[month - 1],
    day: text(day),
    pages: text(reference.page),
    language: text(reference.language),
    url: reference.link && `{${reference.link.replace(/[{}\\]/g, encodeURIComponent)}}`,
    keywords: text(reference.tags.join(", ")),
    // Unlike `note`, it is not printed in a bibliography. Zotero makes a note of it.
    annote: text(reference.note),
  };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `  ${name} = ${value}` : []));
  return `@${reference.kind === "book" ? "book" : "article"}{${reference.key},\n${lines.join(",\n")}\n}\n`;
}

function nameOf(name: Name): string {
  if ("literal" in name) return `{${escaped(name.literal)}}`;
  const whole = (part: string): string => (/,|\band\b/i.test(part) ? `{${escaped(part)}}` : escaped(part));
  return `${whole(name.family)}, ${whole(name.given)}`;
}

function escaped(text: string): string {
  return text.replace(/[\\{}~^<>`#$%&_]/g, (sign) => (sign in SPELT_OUT ? `\\${SPELT_OUT[sign]}{}` : `\\${sign}`));
}
