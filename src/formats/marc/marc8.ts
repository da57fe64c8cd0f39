import { createRequire } from "node:module";
import { type CharacterSet, ISO_5426 } from "./iso5426.ts";

/** Character sets, by the byte that ends their escape sequence. */
export const SETS = { latin: 0x42, ansel: 0x45, cyrillic: 0x4e, iso5426: 0x50, extendedCyrillic: 0x51, greek: 0x53 };

const ESCAPE = 0x1b;
const EAST_ASIAN = 0x31;
const BACK_TO_LATIN = 0x73;

let sets: Record<number, CharacterSet | undefined> | undefined;

/**
 * Decodes one subfield. The tables are the marc8 package's; its own decoder throws at a space in Cyrillic or Greek,
 * and misreads a set that is designated to the other half of the code.
 */
export function decodeMarc8(bytes: Buffer, initial: readonly number[] = [SETS.latin, SETS.ansel]): string {
  sets ??= { ...createRequire(import.meta.url)("marc8/lib/marc8_mapping.js").CODESETS, [SETS.iso5426]: ISO_5426 };
  const designated = [...initial];
  let text = "";
  let accents = "";
  for (let at = 0; at < bytes.length; ) {
    const byte = bytes[at++];
    if (byte === ESCAPE) {
      let half = 0;
      for (; bytes[at] < 0x30; at++) if (")-".includes(String.fromCharCode(bytes[at]))) half = 1;
      designated[half] = bytes[at] === BACK_TO_LATIN ? SETS.latin : bytes[at];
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
