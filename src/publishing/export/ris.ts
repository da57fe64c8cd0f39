import type { Corpus } from "./corpus.ts";
import { type Reference, referencesOf } from "./reference.ts";

export async function writeRis(corpus: Corpus): Promise<string> {
  return (await referencesOf(corpus)).map(recordOf).join("\r\n");
}

function recordOf(reference: Reference): string {
  const [year, ...day] = reference.issued.map((part, at) => String(part).padStart(at === 0 ? 4 : 2, "0"));
  const fields: Record<string, string | string[] | undefined> = {
    TY: reference.kind === "book" ? "BOOK" : "NEWS",
    ID: reference.key,
    TI: reference.title,
    T2: reference.newspaper,
    AU: reference.authors.map((name) => ("literal" in name ? name.literal : `${name.family}, ${name.given}`)),
    PY: year,
    DA: day.length > 0 ? `${[year, ...day].join("/")}/` : undefined,
    SP: reference.page,
    LA: reference.language,
    UR: reference.link,
    KW: reference.tags,
    N1: reference.note,
    ER: "",
  };
  return Object.entries(fields)
    .flatMap(([tag, values = []]) => [values].flat().map((value) => `${tag}  - ${value}\r\n`))
    .join("");
}
