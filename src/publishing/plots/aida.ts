import * as Plot from "@observablehq/plot";
import type { AidaStudies } from "../../evaluation/aida/studies.ts";
import { FRAME, INK } from "./style.ts";

const NAME_MARGIN = 170;

export function classCorrelationPlot({ correlation }: AidaStudies): Plot.PlotOptions {
  return {
    ...FRAME,
    height: 440,
    marginLeft: NAME_MARGIN,
    x: { domain: [-1, 1], grid: true, label: "Correlation with the class" },
    y: { domain: correlation.map(({ feature }) => feature), label: null, tickSize: 0 },
    marks: [Plot.barX(correlation, { x: "withClass", y: "feature", fill: INK.main }), Plot.ruleX([0])],
  };
}

export function featureCorrelationPlot({ correlation }: AidaStudies): Plot.PlotOptions {
  const names = correlation.map(({ feature }) => feature);
  const cells = correlation.flatMap(({ feature, withFeatures }) =>
    withFeatures.map((r, at) => ({ x: names[at], y: feature, r })),
  );
  const text = ({ r }: { r: number }): string => (Number.isNaN(r) ? "" : (Math.round(10 * r) / 10 || 0).toFixed(1));
  return {
    ...FRAME,
    height: 600,
    marginTop: 8,
    marginLeft: NAME_MARGIN,
    marginBottom: 130,
    x: { domain: names, label: null, tickRotate: -45, tickSize: 0 },
    y: { domain: names, label: null, tickSize: 0 },
    color: { type: "linear", domain: [-1, 0, 1], range: [INK.accent, "white", INK.main] },
    marks: [
      Plot.cell(cells, { x: "x", y: "y", fill: "r" }),
      Plot.text(cells, { x: "x", y: "y", text, fill: "black", fontSize: 10 }),
    ],
  };
}

/** A panel for each learning rate, and in it a line for each momentum. */
export function networkPlot(
  { network }: AidaStudies,
  y: "epochs" | "accuracy" | "f1",
  label: string,
): Plot.PlotOptions {
  const momenta = [...new Set(network.map(({ momentum }) => momentum))];
  const inks = Object.values(INK);
  const ink = (momentum: number): string => inks[momenta.indexOf(momentum) % inks.length];
  const channels = { x: "hidden", y, fx: "rate", z: "momentum" };
  const inkOf = (row: { momentum: number }): string => ink(row.momentum);
  const legend = momenta.map((momentum, at) =>
    Plot.text([`● momentum ${momentum}`], {
      fx: () => network[0].rate,
      frameAnchor: "bottom-left",
      dx: 120 * at,
      dy: 58,
      fill: ink(momentum),
    }),
  );
  return {
    ...FRAME,
    height: 320,
    marginTop: 48,
    marginBottom: 68,
    x: { type: "point", label: "Hidden nodes", labelOffset: 36 },
    fx: { label: null, tickFormat: (rate: number) => `rate ${rate}` },
    y: { grid: true, label, nice: true, zero: y !== "accuracy" },
    color: { type: "identity" },
    marks: [
      Plot.line(network, { ...channels, stroke: inkOf }),
      Plot.dot(network, { ...channels, fill: inkOf }),
      legend,
    ],
  };
}

export function fusionPlot({ fusion }: AidaStudies): Plot.PlotOptions {
  return {
    ...FRAME,
    marginLeft: 250,
    x: { domain: [0, 1], grid: true, label: "F1, with its 95% interval" },
    y: { domain: fusion.map(({ input }) => input), label: null, tickSize: 0 },
    marks: [
      Plot.ruleY(fusion, { y: "input", x1: "f1_low", x2: "f1_high", stroke: INK.quiet, strokeWidth: 2 }),
      Plot.dot(fusion, { x: "f1", y: "input", fill: INK.main, r: 5 }),
    ],
  };
}
