import { createRequire } from "node:module";

type CharacterSet = Record<number, [codePoint: number, combining: 0 | 1] | undefined>;

const ESCAPE = 0x1b;
const BASIC_LATIN = 0x42;
const EXTENDED_LATIN = 0x45;
const EAST_ASIAN = 0x31;
const BACK_TO_LATIN = 0x73;

let sets: Record<number, CharacterSet | undefined> | undefined;

/**
 * Decodes one subfield. The tables are the marc8 package's; its own decoder throws at a space in Cyrillic or Greek,
 * and misreads a set that is designated to the other half of the code.
 */
export function decodeMarc8(bytes: Buffer): string {
  sets ??= createRequire(import.meta.url)("marc8/lib/marc8_mapping.js").CODESETS;
  const designated = [BASIC_LATIN, EXTENDED_LATIN];
  let text = "";
  let accents = "";
  for (let at = 0; at < bytes.length; ) {
    const byte = bytes[at++];
    if (byte === ESCAPE) {
      let half = 0;
      for (; bytes[at] < 0x30; at++) if (")-".includes(String.fromCharCode(bytes[at]))) half = 1;
      designated[half] = bytes[at] === BACK_TO_LATIN ? BASIC_LATIN : bytes[at];
      at++;
      continue;
    }
    if (byte < 0x20 || (byte >= 0x80 && byte <= 0xa0)) continue;
    const set = designated[byte >> 7];
    const code =
      set === EAST_ASIAN && byte !== 0x20 ? ((byte << 16) | (bytes[at++] << 8) | bytes[at++]) & 0x7f7f7f : byte;
    const [codePoint, combining] = sets?.[set]?.[code] ??
      sets?.[set]?.[code ^ 0x80] ?? [byte === 0x20 ? byte : 0xfffd, 0];
    // MARC-8 puts accents before their letter, Unicode after it.
    if (combining) accents += String.fromCodePoint(codePoint);
    else {
      text += String.fromCodePoint(codePoint) + accents;
      accents = "";
    }
  }
  return text.replace(/&#x(10[\da-f]{4}|[\da-f]{4,5});/gi, (_, hex: string) =>
    String.fromCodePoint(Number.parseInt(hex, 16)),
  );
}
