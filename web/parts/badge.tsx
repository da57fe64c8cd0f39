import type { ReactNode } from "react";
import type { Label } from "../../src/labels/label.ts";

export const VERDICT_NAMES: Record<Label["verdict"] | "conflict", string> = {
  yes: "Yes",
  partly: "Partly",
  no: "No",
  unsure: "Unsure",
  conflict: "Conflict",
  withdrawn: "Withdrawn",
};

export const ORIGIN_NAMES: Record<Label["origin"], string> = {
  search: "Catalogue search",
  random: "Random sample",
  model: "Model",
  import: "Label file",
  manual: "Chosen by hand",
};

export function Badge({ verdict }: { verdict?: keyof typeof VERDICT_NAMES }): ReactNode {
  return (
    verdict && (
      <span className="badge" data-verdict={verdict}>
        {VERDICT_NAMES[verdict]}
      </span>
    )
  );
}

export const figure = (count: number): string => count.toLocaleString("en");

export function percent(share: number | null | undefined): string {
  if (share === null || share === undefined || Number.isNaN(share)) return "–";
  return `${(100 * share).toFixed(share > 0 && share < 0.1 ? 1 : 0)}%`;
}

export function moment(time: string): string {
  return new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

/** Patterns are typed with blanks or commas between them, and a phrase in quotes. */
export function splitPatterns(typed: string): string[] {
  return (typed.match(/["“„][^"“”]+["“”]|[^\s,;"“”„]+/g) ?? []).map((pattern) => pattern.replace(/["“”„]/g, ""));
}

export function joinPatterns(patterns: readonly string[]): string {
  return patterns.map((pattern) => (/[\s,;]/.test(pattern) ? `"${pattern}"` : pattern)).join(" ");
}
