import { type Bytes, type Member, memberName, slice, storedContent } from "./bytes.ts";
import { checkMemberCount } from "./faults.ts";

export interface Listing {
  members: Member[];
  /** Why the list stops before the archive's end. */
  fault?: string;
}

const BLOCK = 512;
const MOST_EXTENSION_BYTES = 2 ** 20;
const FILE_TYPES = "07\0";
/** Folders, volume labels, and notes on the whole archive or on a link's target. */
const PASSED_OVER = "5DVgK";

function isTarHeader(header: Buffer): boolean {
  if (header.length < BLOCK) return false;
  // The checksum counts its own eight bytes as spaces.
  let sum = 8 * 0x20;
  for (let at = 0; at < BLOCK; at++) if (at < 148 || at >= 156) sum += header[at];
  return sum === numberAt(header, 148, 8);
}

/** Reads ustar, pax and GNU headers by stepping from one to the next; a streaming parser would read every file too. */
export function listTar(bytes: Bytes): Listing {
  const members = new Map<string, Member>();
  const stop = (fault?: string): Listing => ({ members: [...members.values()], fault });
  let extended: Record<string, string> = {};
  for (let position = 0; ; ) {
    const header = bytes.read(position, BLOCK);
    if (header.length < BLOCK) return stop("it is cut short");
    if (header.every((byte) => byte === 0)) return stop();
    const size = Number(extended.size ?? numberAt(header, 124, 12));
    if (!isTarHeader(header) || !(Number.isSafeInteger(size) && size >= 0))
      return stop(`the tar is damaged at byte ${position}`);
    const type = String.fromCharCode(header[156]);
    const data = slice(bytes, position + BLOCK, size);
    const prefix = header.toString("latin1", 257, 263) === "ustar\0" ? textAt(header, 345, 155) : "";
    const written = extended.path ?? `${prefix}/${textAt(header, 0, 100)}`;
    const { name, problem } = memberName(written);
    if (position + BLOCK + size > bytes.size) return stop(`it is cut short in ${name}`);
    position += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
    if (type === "L") extended.path = textAt(data.read(0, MOST_EXTENSION_BYTES), 0, size);
    else if (type === "x") Object.assign(extended, paxRecords(data.read(0, MOST_EXTENSION_BYTES)));
    else {
      const original =
        type === "1" ? members.get(memberName(extended.linkpath ?? textAt(header, 157, 100)).name) : undefined;
      const unread =
        FILE_TYPES.includes(type) || original
          ? undefined
          : "it is a link or special file, and those in archives are not followed";
      if (!PASSED_OVER.includes(type) && !written.endsWith("/")) {
        members.set(name, {
          ...(original ?? storedContent(data)),
          name,
          problem: problem ?? unread ?? original?.problem,
        });
      }
      checkMemberCount(members.size);
      extended = {};
    }
  }
}

function textAt(bytes: Buffer, start: number, length: number): string {
  return bytes.toString("utf8", start, start + length).split("\0")[0];
}

/** Octal, or binary where the first bit is set. */
function numberAt(header: Buffer, start: number, length: number): number {
  return header[start] & 0x80
    ? header.readUIntBE(start + length - 6, 6)
    : Number.parseInt(textAt(header, start, length).trim() || "0", 8);
}

function paxRecords(bytes: Buffer): Record<string, string> {
  return Object.fromEntries(
    [...bytes.toString().matchAll(/^\d+ (path|linkpath|size)=(.*)$/gm)].map(([, key, value]) => [key, value]),
  );
}
