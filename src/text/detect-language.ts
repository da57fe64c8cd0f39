import { languageCode } from "../formats/language.ts";

/** Among all 400 that the library knows, noisy OCR often looks most like some rare neighbour of its language. */
const PLAUSIBLE = `eng deu fra lat ita spa por nld dan swe nob isl fin hun pol ces slk slv hrv ron cat cym gle haw tur
  rus ukr bul srp ell heb ydd arb pes hin cmn jpn kor`.split(/\s+/);

const EXCERPTS = 8;
const EXCERPT_BYTES = 250;
const FEWEST_LETTERS = 40;

let latin: ((letters: string) => string) | undefined;

/** The language of a text, judged from excerpts spread through it, since prefaces and stamps are often in another. */
export async function detectLanguage(utf8: Uint8Array): Promise<string | undefined> {
  const step = Math.max(EXCERPT_BYTES, utf8.length / EXCERPTS);
  const excerpts: string[] = [];
  for (let start = (step - EXCERPT_BYTES) / 2; start < utf8.length; start += step) {
    excerpts.push(Buffer.from(utf8.subarray(start, start + EXCERPT_BYTES)).toString());
  }
  const letters = excerpts
    .join(" ")
    .normalize("NFKC")
    .replace(/[^\p{L}\p{M}']+/gu, " ");
  if (letters.length >= FEWEST_LETTERS && letters.replace(/[^a-z]+/gi, "").length > letters.length / 2) {
    latin ??= (await import("./latin-languages.ts")).latinDetector(PLAUSIBLE);
    return languageCode(latin(letters));
  }
  const { franc } = await import("franc-all");
  return languageCode(franc(letters, { only: PLAUSIBLE, minLength: FEWEST_LETTERS }));
}
