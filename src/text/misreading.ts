// OCR errors and odd spellings are told without a dictionary, in any language. A text with many words that it uses once
// and that other books lack is badly read, and a stem that only such texts have is likely a misreading itself.

/** The shares of such stray words below which a text is clean, and above which it is plainly misread. */
const STRAY_SHARES = { clean: 0.008, misread: 0.024 };
/** A short text has to show more of them, since a few names would be enough. */
const ADDED_WORDS = 1500;

export const CLEAN_BELOW = 0.25;

/** A stem may be missing from the clean books only because they are on other subjects, so it never counts for nothing. */
const LEAST_TRUST = 0.2;
/** How often a real word and a misreading are in a clean book, against the commonest words. */
const IN_CLEAN_BOOKS = { word: 0.7, misreading: 0.02 };
const ROUNDS = 8;
/** A stem in more books than this is told apart beyond doubt. */
const MOST_BOOKS = 63;

/** From 0 to 1. */
export function misreadingOf(strays: number, words: number): number {
  const { clean, misread } = STRAY_SHARES;
  return Math.max(0, Math.min(1, Math.log(strays / (words + ADDED_WORDS) / clean) / Math.log(misread / clean)));
}

/**
 * How far each stem can be trusted, in 255ths. `support` has two numbers for each: the books that have it, and the clean
 * ones among them. The share of real words among all stems is fitted too, by expectation maximisation.
 */
export function stemTrust(support: Uint32Array): Uint8Array {
  const trust = new Uint8Array(support.length / 2).fill(255);
  let commonest = 0;
  for (let at = 0; at < support.length; at += 2) if (support[at] > support[commonest]) commonest = at;
  const cleanShare = support[commonest + 1] / support[commonest];
  if (!(cleanShare > 0 && cleanShare < 1)) return trust;

  // Stems with the same two numbers are one case, which keeps the fit quick.
  const caseOf = new Uint16Array(trust.length);
  const stems = new Float64Array((MOST_BOOKS + 1) ** 2);
  for (let stem = 0; stem < trust.length; stem++) {
    const scale = Math.min(1, MOST_BOOKS / support[2 * stem]);
    caseOf[stem] = Math.round(support[2 * stem] * scale) * (MOST_BOOKS + 1) + Math.round(support[2 * stem + 1] * scale);
    stems[caseOf[stem]]++;
  }
  const word = cleanShare * IN_CLEAN_BOOKS.word;
  const misreading = cleanShare * IN_CLEAN_BOOKS.misreading;
  const oddsAgainst = stems.map((count, at) => {
    const clean = at % (MOST_BOOKS + 1);
    const others = Math.floor(at / (MOST_BOOKS + 1)) - clean;
    return count && (misreading / word) ** clean * ((1 - misreading) / (1 - word)) ** others;
  });
  let real = 0.5;
  const isReal = (at: number): number => real / (real + (1 - real) * oddsAgainst[at]);
  for (let round = 0; round < ROUNDS; round++) {
    let sum = 0;
    for (let at = 0; at < stems.length; at++) if (stems[at] > 0) sum += stems[at] * isReal(at);
    real = sum / trust.length;
  }
  for (let stem = 0; stem < trust.length; stem++)
    trust[stem] = Math.round(255 * Math.max(LEAST_TRUST, isReal(caseOf[stem])));
  return trust;
}
