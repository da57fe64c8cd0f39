import type { Corpus } from "./corpus.ts";
import { referencesOf } from "./reference.ts";

export async function writeCslJson(corpus: Corpus): Promise<string> {
  const items = (await referencesOf(corpus)).map((reference) => ({
    id: reference.key,
    type: reference.kind === "book" ? "book" : "article-newspaper",
    title: reference.title,
    "container-title": reference.newspaper,
    author: reference.authors.length > 0 ? reference.authors : undefined,
    issued: reference.issued.length > 0 ? { "date-parts": [reference.issued] } : undefined,
    page: reference.page,
    language: reference.language,
    URL: reference.link,
    keyword: reference.tags.join(", "),
    note: reference.note,
  }));
  return `${JSON.stringify(items, null, 2)}\n`;
}
