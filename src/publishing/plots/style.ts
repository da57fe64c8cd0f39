import * as Plot from "@observablehq/plot";

/** Each can be told from the others on light and on dark paper. */
export const INK = { main: "#31878f", accent: "#c8692b", quiet: "#8b8b86" };

const MARGINS = { marginTop: 32, marginBottom: 44, marginLeft: 48, marginRight: 24 };
const GAP_BETWEEN_STRATA = 28;
const LETTER_WIDTH = 7.4;

export const FRAME: Plot.PlotOptions = {
  ...MARGINS,
  width: 680,
  height: 280,
  style: { fontSize: "12px" },
};

/** For an axis of counts, which has no ticks between whole numbers. */
export const COUNT_AXIS = {
  grid: true,
  tickSize: 0,
  tickFormat: (value: number): string => (Number.isInteger(value) ? value.toLocaleString("en") : ""),
};

/** Cuts a label short, so that it fits its margin. */
export const shortened =
  (letters: number) =>
  (label: string): string =>
    label.length > letters ? `${label.slice(0, letters - 1)}…` : label;

/** What it takes to stack a panel of this height for each stratum, if there are several. */
export function byStratum(
  rows: readonly { stratum: string }[],
  panel: number,
): { facet: { fy?: string }; options: Plot.PlotOptions; height: number } {
  const strata = [...new Set(rows.map(({ stratum }) => stratum))];
  const height = MARGINS.marginTop + MARGINS.marginBottom + strata.length * (panel + GAP_BETWEEN_STRATA);
  if (strata.every((stratum) => stratum === "all")) return { facet: {}, options: {}, height };
  const paddingInner = GAP_BETWEEN_STRATA / (panel + GAP_BETWEEN_STRATA);
  const fy = { domain: strata, label: null, axis: "right", paddingInner, tickFormat: shortened(14) } as const;
  return { facet: { fy: "stratum" }, options: { fy, marginRight: 104 }, height };
}

/** A legend inside the plot, so that a saved SVG is complete. It stands above the first of the rows' strata. */
export function key(
  entries: readonly { name: string; ink: string }[],
  rows: readonly { stratum: string }[],
): Plot.Markish {
  const facet = byStratum(rows, 0).facet.fy ? { fy: (): string => rows[0].stratum } : {};
  return entries.map(({ name, ink }, at) => {
    const dx = -entries.slice(at + 1).reduce((width, entry) => width + (entry.name.length + 4) * LETTER_WIDTH, 0);
    return Plot.text([`● ${name}`], { ...facet, frameAnchor: "top-right", dx, dy: -22, fill: ink, fontWeight: 600 });
  });
}

/** The height of a plot that has so many bars lying one above the other. */
export function rowsHeight(rows: number): number {
  return MARGINS.marginTop + MARGINS.marginBottom + 19 * rows;
}
