import * as Plot from "@observablehq/plot";
import type { DiscoveryRow } from "../../evaluation/discovery-table.ts";
import type { DecadeFinds } from "../../evaluation/finds.ts";
import type { RegionRate } from "../../evaluation/region-rates.ts";
import { byStratum, COUNT_AXIS, FRAME, INK, key, rowsHeight, shortened } from "./style.ts";

const FEWEST_DECADES = 6;

function decadeAxis(decades: readonly { decade: number }[]): Plot.ScaleOptions {
  const first = decades[0]?.decade ?? 0;
  const last = (decades.at(-1)?.decade ?? -10) + 10;
  const padding = 10 * Math.max(0, Math.ceil((FEWEST_DECADES - (last - first) / 10) / 2));
  return { label: null, tickFormat: "d", domain: [first - padding, last + padding], ticks: 6 };
}

export function findsPerDecadePlot(decades: readonly DecadeFinds[]): Plot.PlotOptions {
  const dated = decades.flatMap(({ decade, ...counts }) =>
    decade === null ? [] : { decade, end: decade + 10, ...counts },
  );
  const bars = { x1: "decade", x2: "end", insetLeft: 1, insetRight: 1 };
  const inks = [
    { name: "proposed by a model", ink: INK.accent },
    { name: "found otherwise", ink: INK.main },
  ];
  return {
    ...FRAME,
    ariaLabel: "Finds per decade",
    x: decadeAxis(dated),
    y: { ...COUNT_AXIS, label: "Finds", domain: [0, Math.max(1, ...dated.map(({ found }) => found))], nice: true },
    marks: [
      Plot.rectY(dated, { ...bars, y: "found", fill: INK.accent }),
      Plot.rectY(dated, { ...bars, y: (row) => row.found - row.found_by_model, fill: INK.main }),
      Plot.ruleY([0]),
      dated.some((row) => row.found_by_model > 0) ? key(inks, []) : null,
    ],
  };
}

/** The share of each decade's items that were found, with its interval. */
export function sharePerDecadePlot(
  decades: readonly (DecadeFinds & { share: number | null; share_low: number; share_high: number })[],
): Plot.PlotOptions {
  const dated = decades.flatMap(({ decade, ...shares }) =>
    decade === null ? [] : { decade, middle: decade + 5, ...shares },
  );
  // The interval of a decade with hardly any items would flatten all the others, so it may run off the top.
  const known = dated.filter(({ share }) => share !== null);
  const highest = Math.max(...(known.length > 0 ? known : dated).map((row) => row.share_high));
  return {
    ...FRAME,
    ariaLabel: "Finds as a share of each decade, with 95% intervals",
    x: decadeAxis(dated),
    y: {
      label: "Share found",
      domain: [0, Math.min(1, 2 * highest)],
      tickFormat: "~%",
      nice: true,
      ticks: 5,
      grid: true,
      tickSize: 0,
    },
    marks: [
      Plot.ruleX(dated, {
        ...{ x: "middle", y1: "share_low", y2: "share_high", strokeWidth: 1.5, clip: true },
        stroke: ({ share }) => (share === null ? INK.quiet : INK.main),
      }),
      Plot.dot(known, { x: "middle", y: "share", fill: INK.main, r: 4 }),
      Plot.ruleY([0]),
    ],
  };
}

/** The hit rate of each round of ranking, against that of chance with its interval. */
export function discoveryPlot(
  rows: readonly (Omit<DiscoveryRow, "hit_rate"> & { hit_rate: number | null })[],
): Plot.PlotOptions {
  const rounds = rows.filter(({ origin }) => origin === "model").map((row) => ({ ...row, round: row.round ?? 0 }));
  const chances = [
    ...new Map(rounds.filter((row) => row.chance_low !== null).map((row) => [row.stratum, row])).values(),
  ];
  const { facet, options, height } = byStratum(rounds, 150);
  const numbers = [...new Set(rounds.map(({ round }) => round))].sort((a, b) => a - b);
  const inks = [
    { name: "hit rate", ink: INK.accent },
    ...(chances.length > 0 ? [{ name: "chance", ink: INK.quiet }] : []),
  ];
  return {
    ...FRAME,
    ...options,
    height,
    ariaLabel: "Hit rate of each round against chance",
    x: { label: "Round", type: "point", ticks: numbers.filter((_, at) => at % Math.ceil(numbers.length / 20) === 0) },
    y: { label: "Wanted", domain: [0, 1], tickFormat: ".0%", ticks: 4, grid: true, tickSize: 0 },
    marks: [
      Plot.rect(chances, { ...facet, y1: "chance_low", y2: "chance_high", fill: INK.quiet, fillOpacity: 0.2 }),
      Plot.ruleY(chances, { ...facet, y: "chance_rate", stroke: INK.quiet }),
      Plot.line(rounds, { ...facet, x: "round", y: "hit_rate", stroke: INK.accent, strokeWidth: 2 }),
      Plot.dot(rounds, { ...facet, x: "round", y: "hit_rate", fill: INK.accent, r: 3.5 }),
      key(inks, rounds),
    ],
  };
}

export function tellingWordsPlot(words: readonly { word: string; weight: number }[]): Plot.PlotOptions {
  return {
    ...FRAME,
    height: rowsHeight(words.length),
    marginTop: 8,
    marginLeft: 130,
    ariaLabel: "The most telling words",
    x: { label: "Weight in the model", grid: true, tickSize: 0, ticks: 5 },
    y: { domain: words.map(({ word }) => word), label: null, tickSize: 0, tickFormat: shortened(18) },
    marks: [Plot.barX(words, { y: "word", x: "weight", fill: INK.main, insetTop: 3, insetBottom: 3 })],
  };
}

/** Finds per hundred pages, for each newspaper and year. */
export function ratesPlot(rates: readonly RegionRate[]): Plot.PlotOptions {
  const name = (at: number): string =>
    `${shortened(32)(rates[at].title ?? "Untitled")}, ${rates[at].year ?? "undated"}`;
  const bars = { y: (_: RegionRate, at: number): number => at, insetTop: 3, insetBottom: 3 };
  const inks = [
    { name: "confirmed", ink: INK.main },
    { name: "proposed, not yet reviewed", ink: INK.accent },
  ];
  return {
    ...FRAME,
    height: rowsHeight(rates.length),
    marginLeft: 260,
    ariaLabel: "Finds per hundred pages, by newspaper and year",
    x: { label: "Per hundred pages", grid: true, tickSize: 0, ticks: 5 },
    y: { type: "band", label: null, tickSize: 0, tickFormat: name },
    marks: [
      Plot.barX(rates, { ...bars, x: (rate) => rate.perHundredWithProposed ?? 0, fill: INK.accent }),
      Plot.barX(rates, { ...bars, x: "perHundredPages", fill: INK.main }),
      rates.some(({ proposed }) => proposed) ? key(inks, []) : null,
    ],
  };
}
