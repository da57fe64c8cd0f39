import { GleanerError } from "../../basics/errors.ts";

const CLOCK = /[T\s,]+(\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s?[ap]m)?)\s*(Z|UTC|[+-]\d\d(?::?\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})[-/.]?(\d\d?)[-/.]?(\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{4}|\d\d)$/;
const MONTH_NAME = /^(?=.*\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))(?=.*\d{4})/i;
/** Spreadsheets count days from the end of 1899. */
const SERIAL = { pattern: /^\d{5}(?:[.,]\d+)?$/, of1970: 25569 };
const DAY_MS = 86_400_000;

/**
 * Gives a reader of a column of times, as ISO 8601 in UTC; a time without a zone is taken to be UTC. Whether 1/2/2024
 * has its day first is decided by the rest of the column.
 */
export function timeReader(column: readonly string[]): (text: string) => string {
  const dates = column.map((text) => YEAR_LAST.exec(text.replace(CLOCK, "")) ?? []);
  const order = { dayFirst: dates.some((parts) => +parts[1] > 12), monthFirst: dates.some((parts) => +parts[3] > 12) };
  return (text) => {
    const time = SERIAL.pattern.test(text)
      ? Math.round((Number(text.replace(",", ".")) - SERIAL.of1970) * DAY_MS)
      : parseTime(text, order);
    if (Number.isNaN(time)) throw new GleanerError(`"${text}" is no time. Write it as 2024-03-31 14:05.`);
    return new Date(time).toISOString();
  };
}

function parseTime(text: string, order: { dayFirst: boolean; monthFirst: boolean }): number {
  const [, clock = "0:00", zone = "UTC"] = CLOCK.exec(text) ?? [];
  const date =
    numericDate(text.replace(CLOCK, ""), order) ?? (MONTH_NAME.test(text) ? text.replace(CLOCK, "") : "never");
  return Date.parse(`${date} ${clock.replace(",", ".").replace(/(\d)([ap]m)/i, "$1 $2")} ${zone}`);
}

function numericDate(
  date: string,
  { dayFirst, monthFirst }: { dayFirst: boolean; monthFirst: boolean },
): string | undefined {
  if (YEAR_FIRST.test(date)) return date.replace(YEAR_FIRST, "$1/$2/$3");
  const [, first, separator, second, year] = YEAR_LAST.exec(date) ?? [];
  if (!year) return undefined;
  if (separator !== "." && dayFirst === monthFirst && Number(first) !== Number(second)) {
    throw new GleanerError(`"${date}" could have its day or its month first. Write it as 2024-03-31.`);
  }
  const [day, month] = separator === "." || dayFirst ? [first, second] : [second, first];
  return `${year.padStart(4, "20")}/${month}/${day}`;
}
