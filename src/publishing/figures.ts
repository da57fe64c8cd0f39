// How the report and the workbench write figures and origins, so that the two never differ.
import type { LabelSource } from "../evaluation/origins.ts";
import type { Origin } from "../labels/label.ts";

export type Format = (value: number | null | undefined) => string;

function ifKnown(format: (value: number) => string): Format {
  return (value) => (value === null || value === undefined || Number.isNaN(value) ? "–" : format(value));
}

export const whole: Format = ifKnown((value) => value.toLocaleString("en", { maximumFractionDigits: 0 }));
export const decimal: Format = ifKnown((value) => value.toFixed(2));
export const percent: Format = ifKnown((value) => `${(100 * value).toFixed(1)}%`);

export const ORIGIN_NAMES: Record<Origin, string> = {
  search: "Search",
  random: "Random sample",
  model: "Model",
  import: "Label file",
  manual: "Chosen by hand",
};

export function cameUpBy({ origin, round }: { origin: LabelSource; round?: number | null }): string {
  const name = { ...ORIGIN_NAMES, "recall sample": "Recall sample", all: "Any way" }[origin];
  return round ? `${name}, round ${round}` : name;
}
