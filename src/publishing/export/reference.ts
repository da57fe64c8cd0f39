import { distinctNames } from "../names.ts";
import type { Corpus } from "./corpus.ts";
import { addPartTexts } from "./corpus.ts";
import { account, type Find } from "./find.ts";

export type Name = { family: string; given: string } | { literal: string };

/** A find as a bibliography has it. Every text is on one line. */
export interface Reference {
  /** Letters, digits and a few signs, and different in each reference. */
  key: string;
  /** A region of a dated page is cited as a piece in that day's paper. */
  kind: "book" | "newspaper";
  title: string;
  newspaper?: string;
  authors: Name[];
  /** The year, or year, month and day. */
  issued: number[];
  page?: string;
  language?: string;
  link?: string;
  tags: string[];
  note: string;
}

const LIFE_DATES = /[,\s]*[([]?(?:(?:b|d|fl|ca|active|approximately)\.? ?|[*†-])*\d{3,4}.*$/;
const LONGEST_OPENING = 80;

export async function referencesOf(corpus: Corpus): Promise<Reference[]> {
  await addPartTexts(corpus);
  const keyOf = distinctNames((id) =>
    id
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .replace(/[^\w.-]+/g, "_"),
  );
  return corpus.finds.map((find) => ({ key: keyOf(find.id), ...describe(find, oneLine(corpus.genre.name)) }));
}

function describe(find: Find, genre: string): Omit<Reference, "key"> {
  const { id, title, author, year, date, language, link } = find.item;
  const whole = oneLine(title ?? "") || oneLine(id);
  const isPiece = find.page !== undefined && date !== null;
  const opening = oneLine(find.text?.trim().split("\n", 1)[0] ?? "").slice(0, LONGEST_OPENING);
  return {
    kind: isPiece ? "newspaper" : "book",
    title: isPiece ? opening || `[${genre}]` : whole,
    newspaper: isPiece ? whole : undefined,
    authors: (author?.split(";") ?? []).map(oneLine).filter(Boolean).map(nameOf),
    issued: date ? date.split("-").map(Number) : year === null ? [] : [year],
    page: isPiece ? String(find.page) : undefined,
    language: language ?? undefined,
    link: link ? oneLine(link).replaceAll(" ", "%20") : undefined,
    tags: [genre, `${genre}: ${find.verdict}`],
    note: oneLine(account(find, genre)),
  };
}

/** Only "Family, Given" is split: without the comma, nothing tells a person from a society. */
function nameOf(written: string): Name {
  const [, family, given] = /^([^,]+), ?([^,].*?),?$/.exec(written.replace(LIFE_DATES, "")) ?? [];
  return family ? { family: family.trim(), given } : { literal: written };
}

function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}
