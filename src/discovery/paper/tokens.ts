// The paper's tokens: split at blanks and punctuation, in lower case, with at least two letters or digits.
// Unlike the default ranker's words they fold no old spelling and join no broken lines.

const SEPARATOR = 1;
const FNV_BASIS = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;

// For each code point, its lower case and whether it counts as a letter or digit; 0 until first met.
const kinds = new Int32Array(0x200000);

function classify(code: number): number {
  const character = code > 0x10ffff ? " " : String.fromCodePoint(code);
  const lower = character.toLowerCase().codePointAt(0) as number;
  if (/[\p{L}\p{N}]/u.test(character)) kinds[code] = (lower << 1) | 1;
  else kinds[code] = /\p{M}/u.test(character) ? lower << 1 : SEPARATOR;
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
  let [count, letters, hash] = [0, 0, FNV_BASIS];
  for (let at = 0; at < text.length; at++) {
    let code = text[at];
    if (code > 0x7f) {
      const following = code < 0xe0 ? 1 : code < 0xf0 ? 2 : 3;
      code &= 0x3f >> following;
      for (let byte = 0; byte < following; byte++) code = (code << 6) | (text[++at] & 0x3f);
    }
    const kind = kinds[code] || classify(code);
    if (kind !== SEPARATOR) {
      hash = Math.imul(hash ^ (kind >> 1), FNV_PRIME);
      letters += kind & 1;
      continue;
    }
    if (letters > 1) hashes[count++] = mix(hash);
    letters = 0;
    hash = FNV_BASIS;
  }
  if (letters > 1) hashes[count++] = mix(hash);
  return hashes.subarray(0, count);
}
