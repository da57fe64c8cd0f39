import { scanWords, wordKernel } from "./word-scanner.ts";

/** Changes whenever the same text would give other counts, so that stored ones are remade. */
export const COUNTS_VERSION = 1;

/** The number of words in a text, and in compact form all that the ranker needs to know of it. */
export function countWords(utf8: Uint8Array): { words: number; counts: Uint8Array } {
  const kernel = wordKernel();
  let words = 0;
  scanWords(utf8, false, (found) => {
    kernel.tally(found);
    words += found;
  });
  return { words, counts: new Uint8Array(kernel.memory.buffer, kernel.encoded.value, kernel.encode()).slice() };
}

/** The hashes of a text's distinct words, ascending and below 2^22, and how often each occurs. */
export function decodeCounts(counts: Uint8Array): { hashes: Uint32Array; counts: Uint32Array } {
  const hashes = new Uint32Array(counts.length);
  const times = new Uint32Array(counts.length);
  let at = 0;
  const readNumber = (): number => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      value |= (counts[at] & 127) << shift;
      if (!(counts[at++] >= 128)) return value;
    }
  };
  let size = 0;
  for (let hash = 0; at < counts.length; size++) {
    const gap = readNumber();
    hash += gap >> 1;
    hashes[size] = hash;
    times[size] = gap & 1 ? readNumber() : 1;
  }
  return { hashes: hashes.subarray(0, size), counts: times.subarray(0, size) };
}
