import { isAscii, isUtf8 } from "node:buffer";
import { GleanerError } from "../../basics/errors.ts";
import type { Document, FormatInput } from "../format.ts";
import { LIMITS } from "../limits.ts";
import { describeMarc, type MarcField } from "./marc-record.ts";
import { decodeMarc8 } from "./marc8.ts";
import { unimarcDecoder } from "./unimarc-encoding.ts";

const RECORD_END = 0x1d;
const FIELD_END = "\x1e";
const SUBFIELD = "\x1f";
const ESCAPE = 0x1b;
const LEADER_LENGTH = 24;
const ENTRY_LENGTH = 12;

/** ISO 2709. Records and fields are found by their terminators, since re-encoded files often have wrong lengths. */
export async function* readMarc21(input: FormatInput): AsyncGenerator<Document> {
  let rest: Buffer = Buffer.alloc(0);
  let number = 1;
  for await (const chunk of input.chunks()) {
    rest = rest.length > 0 ? Buffer.concat([rest, chunk]) : chunk;
    for (let end = rest.indexOf(RECORD_END); end >= 0; end = rest.indexOf(RECORD_END), number++) {
      const marc = parseRecord(rest.subarray(0, end));
      rest = rest.subarray(end + 1);
      if (!marc) input.onFault?.(`record ${number} has a broken directory`);
      const record = marc && describeMarc(marc.leader, marc.fields);
      if (record) yield { record };
    }
    if (rest.length > LIMITS.marcRecordBytes) throw new GleanerError(`record ${number} is over 4 MB long`);
  }
  if (rest.some((byte) => byte > 0x20)) throw new GleanerError(`it is cut short in record ${number}`);
}

/** Leader/09 is often wrong. MARC-8 with accents is hardly ever valid UTF-8, and UTF-8 has no use for escapes. */
function isMarc8(bytes: Buffer): boolean {
  if (isAscii(bytes)) return bytes.includes(ESCAPE) || bytes.includes("&#x");
  if (isUtf8(bytes)) return false;
  const characters = bytes.toString().match(/\P{ASCII}/gu) ?? [];
  return characters.filter((character) => character === "\uFFFD").length * 2 >= characters.length;
}

function parseRecord(bytes: Buffer): { leader: string; fields: MarcField[] } | undefined {
  const start = Math.max(
    0,
    bytes.findIndex((byte) => byte >= 0x30 && byte <= 0x39),
  );
  const marc8 = isMarc8(bytes);
  const [head, ...values] = bytes.toString(marc8 ? "latin1" : "utf8", start).split(FIELD_END);
  if (values.at(-1) === "") values.pop();
  const entries = head.slice(LEADER_LENGTH).match(/.{12}/gs) ?? [];
  if (entries.length === 0 || entries.length !== values.length) return undefined;
  // The fields may be stored in another order than the directory lists them.
  entries.sort((one, other) => Number(one.slice(7, ENTRY_LENGTH)) - Number(other.slice(7, ENTRY_LENGTH)));
  const fieldOf = (tag: string): string | undefined => values[entries.findIndex((entry) => entry.startsWith(tag))];
  const isUnimarc = marc8 && fieldOf("245") === undefined && fieldOf("200") !== undefined;
  const decodeBytes = isUnimarc ? unimarcDecoder(fieldOf("100")?.slice(4) ?? "", values.join(" ")) : decodeMarc8;
  const decode = (value: string): string =>
    marc8 && /[^ -%'-~]/.test(value) ? decodeBytes(Buffer.from(value, "latin1")) : value;
  const fields = entries.map((entry, at): MarcField => {
    const [lead, ...subfields] = values[at].split(SUBFIELD);
    return {
      tag: entry.slice(0, 3),
      kind: lead[1],
      subfields: entry.startsWith("00")
        ? [["", lead]]
        : subfields.filter(Boolean).map((text) => [text[0], decode(text.slice(1))]),
    };
  });
  return { leader: head.slice(0, LEADER_LENGTH), fields };
}
