import { createRequire } from "node:module";
import { decodeMarc8, SETS } from "./marc8.ts";

/** By their codes in field 100. MARC-8 took its Cyrillic and Greek from the same standards. */
const ISO_SETS: Record<string, number> = {
  "01": SETS.latin,
  "02": SETS.cyrillic,
  "03": SETS.iso5426,
  "04": SETS.extendedCyrillic,
  "05": SETS.greek,
};
/** Codes that the Russian and Chinese versions of UNIMARC have added. */
const CODE_PAGES: Record<string, string> = {
  79: "cp866",
  89: "cp1251",
  99: "koi8-r",
  10: "gb18030",
  20: "gb18030",
  21: "gb18030",
};
const SET_CODES = { start: 26, end: 30 };

/** How to decode a UNIMARC record that is not UTF-8. `general` is its field 100 $a, and `record` has a character for each byte. */
export function unimarcDecoder(general: string, record: string): (bytes: Buffer) => string {
  const codes: string[] = general.slice(SET_CODES.start, SET_CODES.end).match(/\d\d/g) ?? [];
  const isLatin = !codes.some((code) => /0[245]/.test(code));
  // Many programs write Latin-1 whatever they declare. Its small accented letters are ISO 5426's rarest, and it has no loose accents.
  const isLatin1 =
    isLatin &&
    /[\xe0\xe4\xe7\xe8\xe9\xf4\xf6\xfc]/.test(record) &&
    !/[\xc1-\xcf][aeiouAEIOU]|\xd0[cC]/.test(record) &&
    (!codes.includes("03") || /[a-z][\xe0\xe4\xe7\xe8\xe9\xf4]/.test(record));
  const codePage = codes.map((code) => CODE_PAGES[code]).find(Boolean) ?? (isLatin1 ? "cp1252" : undefined);
  if (codePage) return (bytes) => createRequire(import.meta.url)("iconv-lite").decode(bytes, codePage);
  const [lower = SETS.latin, upper = SETS.iso5426] = codes.map((code) => ISO_SETS[code]);
  return (bytes) => decodeMarc8(bytes, lower === SETS.iso5426 ? [SETS.latin, lower] : [lower, upper]);
}
