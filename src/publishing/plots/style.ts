import type { PlotOptions } from "@observablehq/plot";

/** Each colour can be told from the others on light and on dark paper, and in grey print. */
export const INK = { main: "#2f7f86", accent: "#c8692b", quiet: "#8b8b86" };

export const FRAME: PlotOptions = {
  width: 680,
  height: 280,
  marginTop: 32,
  marginBottom: 44,
  marginLeft: 48,
  marginRight: 24,
  style: "font: 12px system-ui, sans-serif; background: transparent",
};

export const PLAIN_NUMBER = (value: number): string => String(value);

/** Whole numbers only, on an axis of counts. */
export const COUNT_AXIS = {
  grid: true,
  tickSize: 0,
  tickFormat: (value: number): string => (Number.isInteger(value) ? value.toLocaleString("en") : ""),
};
