/** Stands for a hyphen that may split a word over two lines. */
const HYPHEN = "-";
const SOFT_HYPHEN = "\u00ad";

const LETTER = /[\p{L}\p{M}\p{Nd}]/u;

const OLD_LETTERS: Record<string, string> = {
  // An umlaut is printed as two dots, as a small e above, or as an e beside.
  "\u0308": "e",
  "\u0364": "e",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ꝛ: "r",
  ʒ: "z",
  ı: "i",
  ς: "σ",
};

/**
 * How one character is spelt in a word: in lower case, decomposed, with old letter forms made modern.
 * A blank separates words. The kernel asks once for each character beyond ASCII that it meets.
 */
export function foldCharacter(character: string): string {
  if (/[⸗¬‐‑]/.test(character)) return HYPHEN;
  if (character === SOFT_HYPHEN) return SOFT_HYPHEN;
  if (/[\u0085\u2028\u2029]/.test(character)) return "\n";
  if (character !== "\u200b" && /\p{Default_Ignorable_Code_Point}/u.test(character)) return "";
  const letters = character.normalize(LETTER.test(character) ? "NFKD" : "NFD").toLowerCase();
  return Array.from(letters, foldLetter).join("");
}

function foldLetter(letter: string): string {
  if (!LETTER.test(letter)) return " ";
  // These scripts put no blanks between words, so a character, with its marks, counts as one.
  if (/\p{sc=Han}/u.test(letter)) return ` ${letter} `;
  if (/(?=\p{L})[\p{sc=Hira}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u.test(letter)) return ` ${letter}`;
  return OLD_LETTERS[letter] ?? letter;
}

const UNSPACED = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u;

/** A word of a script that is written without blanks may stand anywhere in a run of letters, so its pattern says so. */
export function openEnded(pattern: string): string {
  return UNSPACED.test(pattern) ? `*${pattern}*`.replace(/\*+/g, "*") : pattern;
}
