import { GleanerError } from "../../basics/errors.ts";
import type { CatalogueRecord, Document, FormatInput } from "../format.ts";
import { lineBatches } from "../text-pieces.ts";

/** The values of a record's tags, in the order in which they are asked for. */
export type Tags = (...names: string[]) => string[];

/** A format in which each line of a record starts with a tag. */
export interface TaggedFormat {
  name: string;
  /** Gives the tag and its value. */
  line: RegExp;
  /** A record has this tag once, so a second begins the next record. */
  first: string;
  /** Ends a record. Without one, an empty line does, if a tagged line follows. */
  last?: string;
  /** Tags that belong to the file and to no record. */
  outside?: RegExp;
  /** Tags whose untagged following lines are further values, not the same one running on. */
  lists: RegExp;
  describe(of: Tags): CatalogueRecord;
}

export async function* readTaggedLines(input: FormatInput, format: TaggedFormat): AsyncGenerator<Document> {
  let tags: Map<string, string[]> | undefined;
  let previous = "";
  let followsGap = false;
  let number = 0;
  const finished = (all: Map<string, string[]>): Document => ({
    record: format.describe((...names) => names.flatMap((name) => all.get(name) ?? [])),
  });
  for await (const lines of lineBatches(input.chunks())) {
    for (const line of lines) {
      const [, tag, value = ""] = format.line.exec(line.replace(/^\uFEFF/, "").replaceAll("\u00a0", " ")) ?? [];
      if (tag && format.outside?.test(tag)) continue;
      // Where every record starts with its first tag, an empty line may as well lie within one.
      const isAfterEnd = !format.last && followsGap && !tags?.has(format.first);
      followsGap = line.trim() === "";
      if (tags && tag && (tag === format.last || (tag === format.first && tags.has(tag)) || isAfterEnd)) {
        yield finished(tags);
        tags = undefined;
      }
      if (!tags && tag && tag !== format.last) {
        tags = new Map();
        number++;
      }
      if (!tags || followsGap) continue;
      previous = tag ?? previous;
      const values = tags.get(previous) ?? [];
      tags.set(previous, values);
      if (tag || format.lists.test(previous)) values.push(tag ? value : line);
      else values.push(`${values.pop()} ${line}`);
    }
  }
  if (number === 0) throw new GleanerError(`it holds no ${format.name} record`);
  if (!tags) return;
  if (format.last)
    input.onFault?.(`it may be cut short: its last record, number ${number}, has no ${format.last} line`);
  yield finished(tags);
}
