import * as Plot from "@observablehq/plot";
import type { CurvePoint } from "../../evaluation/curve.ts";
import type { EvaluationRow } from "../../evaluation/evaluate.ts";
import type { ReliabilityBand } from "../../evaluation/reliability.ts";
import { byStratum, FRAME, INK, key } from "./style.ts";

const UNIT_AXIS = { domain: [0, 1], grid: true, tickSize: 0, ticks: 5 };
const clamp = (value: number): number => Math.min(1, Math.max(0, value));

/** Each model's F1 with its interval, in cross-validation and on the held-out quarter. */
export function evaluationPlot(rows: readonly EvaluationRow[]): Plot.PlotOptions {
  const models = [...new Set(rows.map(({ model }) => model))];
  const { facet, options, height } = byStratum(rows, 30 * models.length);
  const splits = [
    { name: "cross-validation", ink: INK.main, dy: -5 },
    { name: "held-out", ink: INK.accent, dy: 5 },
  ];
  return {
    ...FRAME,
    ...options,
    height,
    marginLeft: 72,
    ariaLabel: "F1 of each model, with 95% intervals",
    x: { ...UNIT_AXIS, label: "F1" },
    y: { domain: models, label: null, tickSize: 0 },
    marks: [
      ...splits.flatMap(({ name, ink, dy }) => {
        const shown = rows.filter(({ split }) => split === name);
        return [
          Plot.ruleY(shown, { ...facet, y: "model", x1: "f1_low", x2: "f1_high", stroke: ink, strokeWidth: 1.5, dy }),
          Plot.dot(shown, { ...facet, y: "model", x: "f1", fill: ink, r: 3.5, dy }),
        ];
      }),
      key(splits, rows),
    ],
  };
}

/** Mean F1, in a band of one standard deviation, and average precision against examples of each kind. */
export function curvePlot(points: readonly CurvePoint[]): Plot.PlotOptions {
  const { facet, options, height } = byStratum(points, 200);
  const bound = (sign: number) => (point: CurvePoint) => clamp(point.f1 + sign * Math.sqrt(point.variance));
  const along = { ...facet, x: "examples" };
  return {
    ...FRAME,
    ...options,
    height,
    ariaLabel: "Learning curve",
    x: {
      label: "Examples of each kind",
      tickFormat: "d",
      ticks: [...new Set(points.map(({ examples }) => examples))],
      inset: 12,
    },
    y: { ...UNIT_AXIS, label: null },
    marks: [
      Plot.line(points, { ...along, y: "ap", stroke: INK.accent, strokeWidth: 1.5, strokeDasharray: "5 3" }),
      Plot.areaY(points, { ...along, y1: bound(-1), y2: bound(1), fill: INK.main, fillOpacity: 0.15 }),
      Plot.line(points, { ...along, y: "f1", stroke: INK.main, strokeWidth: 2 }),
      Plot.dot(points, { ...along, y: "f1", fill: INK.main, r: 3.5 }),
      key(
        [
          { name: "F1", ink: INK.main },
          { name: "average precision", ink: INK.accent },
        ],
        points,
      ),
    ],
  };
}

/** Observed against predicted shares. Honest probabilities lie on the diagonal. */
export function reliabilityPlot(
  bands: readonly (Omit<ReliabilityBand, "observed"> & { observed: number | null })[],
): Plot.PlotOptions {
  const { facet, options, height } = byStratum(bands, 280);
  const ticks = [0, 0.01, 0.05, 0.2, 0.5, 0.8, 1];
  const axis = { ...UNIT_AXIS, type: "sqrt", ticks, tickFormat: ".0%", inset: 6 } as const;
  const along = { ...facet, x: "predicted" };
  return {
    ...FRAME,
    ...options,
    height,
    ariaLabel: "Reliability of the probabilities",
    x: { ...axis, label: "Probability given" },
    y: { ...axis, label: "Share that was wanted" },
    marks: [
      Plot.line([0, 1], { x: Plot.identity, y: Plot.identity, stroke: INK.quiet, strokeDasharray: "4 4" }),
      Plot.ruleX(bands, { ...along, y1: "low", y2: "high", stroke: INK.main, strokeWidth: 1.5 }),
      Plot.dot(bands, { ...along, y: "observed", fill: INK.main, r: 4 }),
    ],
  };
}
