import type { Document, FormatInput } from "../format.ts";
import { lineBatches } from "../text-pieces.ts";
import { describeMarc, type MarcField } from "./marc-record.ts";

/** MARC as MarcEdit spells it out (.mrk): a line for each field, with backslashes for blanks. */
export async function* readMarcMaker(input: FormatInput): AsyncGenerator<Document> {
  let leader: string | undefined;
  let fields: MarcField[] = [];
  const finished = (): Document[] => {
    const record = leader === undefined ? undefined : describeMarc(leader, fields);
    return record ? [{ record }] : [];
  };
  for await (const lines of lineBatches(input.chunks())) {
    for (const line of lines) {
      const [, tag, value] = /^=(\w{3}) {2}(.*)/.exec(line) ?? [];
      if (tag === "LDR" || tag === "000") {
        yield* finished();
        [leader, fields] = [value, []];
      } else if (tag?.startsWith("00")) fields.push({ tag, kind: "", subfields: [["", value.replaceAll("\\", " ")]] });
      else if (tag) {
        const texts = value.split("$").slice(1).filter(Boolean);
        fields.push({
          tag,
          kind: value[1],
          subfields: texts.map((text) => [text[0], text.slice(1).replaceAll("{dollar}", () => "$")]),
        });
      }
    }
  }
  yield* finished();
}
