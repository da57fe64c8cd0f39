import { html } from "hono/html";
import { CURVE_COLUMNS, EVALUATION_COLUMNS, RELIABILITY_COLUMNS } from "../../evaluation/columns.ts";
import { DRAWS } from "../../evaluation/curve.ts";
import type { EvaluationRow } from "../../evaluation/evaluate.ts";
import { cameUpBy, decimal, percent, whole } from "../figures.ts";
import { curvePlot, evaluationPlot, reliabilityPlot } from "../plots/evaluation.ts";
import type { ReportContents } from "./contents.ts";
import { type Column, type Exhibits, type Markup, section, stratumColumn, warning, withInterval } from "./exhibits.ts";
import { withheldNote } from "./handful.ts";

const MEASURES = { precision: "Precision", recall: "Recall", f1: "F1", ap: "AP" };

function figureColumns(
  by: string | undefined,
  heading: string,
  part: (row: EvaluationRow) => string,
): Column<EvaluationRow>[] {
  return [
    ...stratumColumn(by),
    { heading: "Model", cell: ({ model, chosen }) => `${model}${chosen ? "*" : ""}`, isText: true },
    { heading, cell: part, isText: true },
    { heading: "Wanted", cell: ({ wanted, tested }) => html`${whole(wanted)} <small>of ${whole(tested)}</small>` },
    ...(Object.keys(MEASURES) as (keyof typeof MEASURES)[]).map((name) => ({
      heading: MEASURES[name],
      cell: (row: EvaluationRow) => withInterval(decimal, row[name], row[`${name}_low`], row[`${name}_high`]),
    })),
  ];
}

function withheldIn(rows: readonly EvaluationRow[]): string {
  return withheldNote(
    rows.some(({ f1 }) => f1 === null),
    "wanted items, or unwanted ones",
  );
}

export function evaluationSection(
  { evaluation: { rows, notes }, by, sourceWarning }: ReportContents,
  exhibits: Exhibits,
): Markup {
  if (rows.length === 0) return section("Models", notes, warning(sourceWarning));
  const overall = rows.filter(({ origin }) => origin === "all");
  const byOrigin = rows.filter(({ origin }) => origin !== "all");
  const chosen = rows.some((row) => row.chosen) ? " * marks the best of the paper’s models in cross-validation." : "";
  return section(
    "Models",
    notes,
    warning(sourceWarning),
    html`<p>${overall[0].supports}</p>`,
    overall.some(({ f1 }) => f1 !== null) &&
      exhibits.figure("evaluation", "F1 of each model, with 95% intervals.", evaluationPlot(overall)),
    exhibits.table(
      "evaluation",
      `Figures on unseen labels, with 95% intervals. AP is average precision.${chosen}${withheldIn(overall)}`,
      overall,
      figureColumns(by, "Split", ({ split }) => split),
      EVALUATION_COLUMNS,
    ),
    html`<h3>By the labels’ origin</h3>`,
    html`<ul>${[...new Set(byOrigin.map((row) => row.supports))].map((claim) => html`<li>${claim}</li>`)}</ul>`,
    exhibits.table(
      "evaluation-by-origin",
      `The scores of both splits, by how their items came up. Random labels are weighted for the sample’s design.${withheldIn(byOrigin)}`,
      byOrigin,
      figureColumns(by, "Came up by", cameUpBy),
      EVALUATION_COLUMNS,
    ),
  );
}

export function curveSection(
  { curve: { rows, notes }, by, sourceWarning }: ReportContents,
  exhibits: Exhibits,
): Markup {
  if (rows.length === 0) return section("Learning curve", notes);
  const caption = `Mean F1 of the ${rows[0].model} model over ${DRAWS} draws, in a band of one standard deviation, and its average precision.`;
  return section(
    "Learning curve",
    notes,
    warning(sourceWarning),
    exhibits.figure("learning-curve", caption, curvePlot(rows)),
    exhibits.table(
      "learning-curve",
      "Each draw is tested on the remaining labels, weighted to the balance of all.",
      rows,
      [
        ...stratumColumn(by),
        { heading: "Examples of each kind", cell: (row) => whole(row.examples) },
        { heading: "F1", cell: (row) => decimal(row.f1) },
        { heading: "Variance", cell: (row) => row.variance.toFixed(4) },
        { heading: "AP", cell: (row) => decimal(row.ap) },
      ],
      CURVE_COLUMNS,
    ),
  );
}

export function reliabilitySection(
  { reliability: { rows, notes }, sourceWarning }: ReportContents,
  exhibits: Exhibits,
): Markup {
  if (rows.length === 0) return section("Probabilities", notes);
  const caption = "The default model’s probabilities, checked on the random sample. Honest ones lie on the diagonal.";
  return section(
    "Probabilities",
    notes,
    warning(sourceWarning),
    exhibits.figure("reliability", caption, reliabilityPlot(rows)),
    exhibits.table(
      "reliability",
      `Bands of probability, with 95% intervals for the share that was wanted.${withheldNote(
        rows.some(({ observed }) => observed === null),
        "wanted items",
      )}`,
      rows,
      [
        { heading: "Mean probability", cell: (row) => percent(row.predicted) },
        { heading: "Items", cell: (row) => whole(row.tested) },
        { heading: "Wanted", cell: (row) => whole(row.wanted) },
        { heading: "Share", cell: (row) => withInterval(percent, row.observed, row.low, row.high) },
      ],
      RELIABILITY_COLUMNS,
    ),
  );
}
