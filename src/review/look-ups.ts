import type { Item } from "../catalogue/items.ts";

export interface LookUp {
  name: string;
  address: string;
}

/** Catalogues find nothing for a whole early title, which every library transcribes in its own way. */
const TITLE_WORDS = 4;

const KVK = "https://kvk.bibliothek.kit.edu/";
const KVK_CATALOGUES = ["K10PLUS", "BVB", "NRW", "HEBIS", "KOBV_SOLR", "DDB", "STABI_BERLIN"];

function address(base: string, query: Record<string, string>, catalogues: string[] = []): string {
  const named = catalogues.map((name): [string, string] => ["kataloge", name]);
  return `${base}?${new URLSearchParams([...named, ...Object.entries(query)])}`;
}

/** Searches for a book and its author in the bibliographies that the travelogue paper's annotators consulted. */
export function lookUps({ title, author, year }: Pick<Item, "title" | "author" | "year">): LookUp[] {
  const words = (title?.match(/[\p{L}\p{M}]{4,}/gu) ?? []).slice(0, TITLE_WORDS).join(" ");
  const person = (author?.split(/[;(]|\d/)[0].match(/[\p{L}\p{M}]{2,}/gu) ?? []).slice(0, 3).join(" ");
  const k10plus = (database: string): string =>
    address(`https://kxp.k10plus.de/DB=${database}/CMD`, { ACT: "SRCHA", IKT: "1016", TRM: words });
  const mayBeOf = (century: number): boolean => year === null || Math.abs(year - (century * 100 - 50)) <= 50;
  const all: [isOfUse: unknown, name: string, address: string][] = [
    [words && mayBeOf(16), "VD16", address(KVK, { TI: words }, ["VD16"])],
    [words && mayBeOf(17), "VD17", k10plus("1.28")],
    [words && mayBeOf(18), "VD18", k10plus("1.65")],
    [words, "WorldCat", address("https://search.worldcat.org/search", { q: `${words} ${person}`.trim() })],
    [words, "KVK", address(KVK, { TI: words }, KVK_CATALOGUES)],
    [person, "VIAF", address("https://viaf.org/viaf/search", { query: `local.personalNames all "${person}"` })],
    [person, "Deutsche Biographie", address("https://www.deutsche-biographie.de/search", { name: person })],
  ];
  return all.filter(([isOfUse]) => isOfUse).map(([, name, link]) => ({ name, address: link }));
}
