import { InvalidArgumentError, Option } from "commander";

export function option(flags: string, description: string, parse?: (value: string) => unknown): Option {
  const made = new Option(flags, description);
  return parse ? made.argParser(parse) : made;
}

/** An option that may be given several times, and so gives a list. */
export function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description} (repeatable)`).argParser((value, earlier: string[] = []) => [
    ...earlier,
    value,
  ]);
}

export function wholeNumber(least: number): (value: string) => number {
  return (value) => {
    if (!/^\d{1,15}$/.test(value) || Number(value) < least)
      throw new InvalidArgumentError(`Give a whole number from ${least}.`);
    return Number(value);
  };
}

export const seedOption = (): Option =>
  option("--seed <n>", "seed for all that is random (default: 1)", wholeNumber(0));

export const byOption = (what: string): Option =>
  option("--by <stratum>", `${what} for each century, decade, language or value of a catalogue column`);

export const workOption = (): Option =>
  option("--work <folder>", "keep what was read here, so that a stopped run carries on");

export const columnsOption = (): Option => repeatable("--column <name>", "also give this catalogue column");

/** They arrive in the shape of a `Filter`. */
export function filterOptions(): Option[] {
  return [
    option("--language <codes>", "only these languages, such as de or de,la"),
    option("--year <range>", "only these years: 1750, 1700-1799, 1700- or -1799"),
    repeatable("--where <condition>", "only where COLUMN=VALUE or COLUMN!=VALUE; * and ? are wildcards"),
  ];
}

/** They arrive in the shape of `TrainerOptions`. */
export function modelOptions(): Option[] {
  return [
    option("--model <name|file>", "default, bayes, svm, logistic, mlp, random, aida, or a saved model's file"),
    option("--recipe <name>", "use each stratum's best model of the travelogue paper").choices(["paper"]),
    byOption("one model"),
    seedOption(),
  ];
}
