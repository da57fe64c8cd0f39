import { isObject, type JsonObject, object, strings } from "./values.ts";

/** The keys under which a list of rows may be wrapped. */
const LISTS = ["data", "rows", "items", "records", "results", "documents", "docs", "articles", "books", "references"];

/** The rows of an object that stands for a whole table, in any of the shapes that pandas and web services give it. */
export function rowsWithin(json: JsonObject): unknown[] | undefined {
  const wrapped = LISTS.map((key) => json[key]).find((rows) => Array.isArray(rows) && rows.length > 0) as
    | unknown[]
    | undefined;
  if (isObject(wrapped?.[0])) return wrapped;
  const headings = strings(json.columns);
  if (wrapped?.every(Array.isArray) && headings.length > 0) {
    return wrapped.map((cells) => Object.fromEntries(headings.map((heading, at) => [heading, cells[at]])));
  }
  const entries = Object.entries(json);
  if (entries.length < 2 || !entries.every(([, value]) => isObject(value))) return undefined;
  const numbers = Object.keys(object(entries[0][1]));
  const isByColumn = numbers.length > 0 && numbers.every((key) => /^\d+$/.test(key));
  if (isByColumn)
    return numbers.map((number) =>
      Object.fromEntries(entries.map(([heading, cells]) => [heading, object(cells)[number]])),
    );
  const isById = entries.every(([, row]) => numbers.some((key) => Object.hasOwn(object(row), key)));
  return isById ? entries.map(([id, row]) => ({ id, ...object(row) })) : undefined;
}
