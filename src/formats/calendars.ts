const NUMBER = "(?<!\\d)(\\d{3,4})(?!\\d)";
/** A year of another calendar, and then the Gregorian one in brackets or after an equals sign. */
const GLOSSED = new RegExp(`${NUMBER}[^[=]{0,30}[[=]\\s?${"(?<!\\d)([12]\\d{3})(?!\\d)"}`);
const PAIRED = new RegExp(`${NUMBER}[^\\d–-]{1,12}${NUMBER}`);
const HIJRI = new RegExp(
  `${NUMBER} ?(?:a\\.? ?h\\b|h\\b(?![.\\s]*sh)|hijr|هـ?(?!\\p{L}))|\\ba\\.? ?h\\.? ?${NUMBER}`,
  "iu",
);
const SOLAR_HIJRI = new RegExp(`${NUMBER} ?(?:h\\.? ?sh\\b|s\\.? ?h\\b|ش)`, "iu");
const HEBREW = /^\[?(5[2-8]\d\d)\]?\.?$/;
const REPUBLICAN = /(?:^|[\s[,'’])an (I{1,3}|IV|VI{0,3}|IX|XI{0,3}|XIV|[1-9]|1[0-4])(?![\p{L}\d])/iu;
const REPUBLICAN_YEARS = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV"];
/** Reigns and republics, with the year before their first. */
const ERAS: [name: RegExp, before: number][] = [
  [/meiji|明治/, 1867],
  [/taish[oō]|大正/, 1911],
  [/sh[oō]wa|昭和/, 1925],
  [/heisei|平成/, 1988],
  [/min ?guo|民[國国]/, 1911],
  [/guangxu|光[緒绪]/, 1874],
];
/** A smaller gap is a cataloguer's remark on the year, and no other calendar. */
const LEAST_GAP = 7;

/** The Gregorian year that a date gives beside that of another calendar: "1290 [1873]", "1290/1873". */
export function gregorianBeside(text: string): number | undefined {
  const [other, glossed] = GLOSSED.exec(text)?.slice(1).map(Number) ?? [];
  if (Math.abs(glossed - other) >= LEAST_GAP && !/^\s*\[/.test(text) && glossed <= 2100 && glossed > 1450)
    return glossed;
  const pair =
    PAIRED.exec(text)
      ?.slice(1)
      .map(Number)
      .sort((one, two) => one - two) ?? [];
  const isSameYear = [fromHijri(pair[0]), pair[0] + 621].some((year) => Math.abs(year - pair[1]) <= 1);
  return isSameYear && pair[1] <= 2100 ? pair[1] : undefined;
}

/** A year that is marked as Islamic. It would otherwise pass for a medieval one. */
export function hijriYear(text: string): number | undefined {
  const lunar = HIJRI.exec(text);
  const year = Number(lunar?.[1] ?? lunar?.[2]);
  const solar = Number(SOLAR_HIJRI.exec(text)?.[1]);
  return solar < 1480 ? solar + 621 : year < 1500 ? fromHijri(year) : undefined;
}

/** The Gregorian year in which a Hebrew, French Republican, Japanese or Chinese one mostly lies. */
export function eraYear(text: string): number | undefined {
  const hebrew = HEBREW.exec(text)?.[1];
  if (hebrew) return Number(hebrew) - 3760;
  const republican = REPUBLICAN.exec(text)?.[1].toUpperCase();
  if (republican) return 1792 + (Number(republican) || REPUBLICAN_YEARS.indexOf(republican) + 1);
  for (const [name, before] of ERAS) {
    const year = new RegExp(`(?:${name.source}) ?(\\d{1,3}|元)(?!\\d)`, "i").exec(text)?.[1];
    if (year) return before + (Number(year) || 1);
  }
  return undefined;
}

function fromHijri(year: number): number {
  return Math.floor(0.970224 * (year + 0.5) + 621.5774);
}
