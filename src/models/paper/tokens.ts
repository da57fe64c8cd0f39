// The paper's tokens: split at blanks and punctuation, in lower case, with at least two letters or digits.
// Unlike the default ranker's words they fold no old spelling and join no broken lines.

const FNV_PRIME = 0x01000193;
const LETTER = 1;
const IN_TOKEN = 2;
const KNOWN = 4;

// For each code point its lower case, above the three flags; 0 until first met.
const kinds = new Int32Array(0x200000);
for (let code = 0; code < 0x80; code++) classify(code);

function classify(code: number): number {
  const character = code > 0x10ffff ? " " : String.fromCodePoint(code);
  const flags = /[\p{L}\p{N}]/u.test(character) ? LETTER | IN_TOKEN : /\p{M}/u.test(character) ? IN_TOKEN : 0;
  kinds[code] = ((character.toLowerCase().codePointAt(0) as number) << 3) | KNOWN | flags;
  return kinds[code];
}

/** MurmurHash3's last step, after which any bits of a hash are as good as any others. */
export function mix(hash: number): number {
  const first = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

/** The hash of each token of a UTF-8 text, in order. */
export function tokenHashes(text: Uint8Array): Int32Array {
  const hashes = new Int32Array(Math.ceil(text.length / 3) + 1);
  let count = 0;
  let letters = 0;
  let hash = 0;
  for (let at = 0; at < text.length; at++) {
    let code = text[at];
    if (code > 0x7f) {
      const following = code < 0xe0 ? 1 : code < 0xf0 ? 2 : 3;
      code &= 0x3f >> following;
      for (let byte = 0; byte < following; byte++) code = (code << 6) | (text[++at] & 0x3f);
      if (kinds[code] === 0) classify(code);
    }
    // Masks in place of branches, which the processor would guess wrong at the end of every word.
    const kind = kinds[code];
    const inToken = (kind << 30) >> 31;
    hashes[count] = hash;
    count += ((1 - letters) & ~inToken) >>> 31;
    letters = (letters + (kind & 1)) & inToken;
    hash = Math.imul(hash ^ kind, FNV_PRIME) & inToken;
  }
  if (letters > 1) hashes[count++] = hash;
  for (let at = 0; at < count; at++) hashes[at] = mix(hashes[at]);
  return hashes.subarray(0, count);
}
