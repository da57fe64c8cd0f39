import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { counted } from "../basics/wording.ts";
import type { AidaStudies } from "../evaluation/aida/studies.ts";
import { type Cell, csvLine } from "../formats/table/spreadsheet-text.ts";
import { galleryHtml } from "./gallery.ts";
import { classCorrelationPlot, featureCorrelationPlot, fusionPlot, networkPlot } from "./plots/aida.ts";
import { plotToSvg } from "./plots/svg.ts";

function tablesOf({ correlation, network, fusion }: AidaStudies): Record<string, Cell[][]> {
  const table = (rows: object[]): Cell[][] => [Object.keys(rows[0]), ...rows.map((row) => Object.values(row))];
  return {
    "correlation.csv": [
      ["feature", "class", ...correlation.map(({ feature }) => feature)],
      ...correlation.map((row) => [
        row.feature,
        ...[row.withClass, ...row.withFeatures].map((r) => (Number.isNaN(r) ? null : r)),
      ]),
    ],
    "network.csv": table(network),
    "fusion.csv": table(fusion),
  };
}

/** Writes a table for each study, their plots, and an `index.html` that shows them. */
export function writeAidaStudies(studies: AidaStudies, folder: string): void {
  const plots = [
    [
      "class-correlation",
      "Features and the class",
      "Pearson's r; above 0 speaks for the genre.",
      classCorrelationPlot(studies),
    ],
    [
      "feature-correlation",
      "Features and each other",
      "Features near 1 or −1 say the same thing.",
      featureCorrelationPlot(studies),
    ],
    [
      "convergence",
      "Convergence",
      "Epochs until the training loss stopped falling.",
      networkPlot(studies, "epochs", "Epochs"),
    ],
    [
      "accuracy",
      "Accuracy",
      "On the folds left out. It flatters where the genre is rare.",
      networkPlot(studies, "accuracy", "Accuracy"),
    ],
    ["f1", "F1", "On the folds left out.", networkPlot(studies, "f1", "F1")],
    [
      "fusion",
      "Fusion of the blurs",
      "Where intervals overlap widely, the labels cannot tell which is better.",
      fusionPlot(studies),
    ],
  ] as const;
  const tables = tablesOf(studies);
  mkdirSync(folder, { recursive: true });
  for (const [file, rows] of Object.entries(tables))
    writeFileSync(join(folder, file), rows.map((row) => csvLine(row)).join(""));
  for (const [file, , , plot] of plots) writeFileSync(join(folder, `${file}.svg`), plotToSvg(plot));
  const page = galleryHtml({
    title: `Aida's studies on ${counted(studies.snippets, "snippet")}, ${studies.wanted} of them wanted`,
    exhibits: plots.map(([file, name, caption]) => ({ file: `${file}.svg`, name, caption })),
    links: Object.keys(tables).map((file) => ({ file, name: file })),
    width: 620,
  });
  writeFileSync(join(folder, "index.html"), page);
}

/** The three tables as one, with a row for each feature, network and input. */
export function studyRows({ correlation, network, fusion }: AidaStudies): object[] {
  return [
    ...correlation.map(({ feature, withClass }) => ({
      study: "correlation",
      setting: feature,
      correlation: withClass,
    })),
    ...network.map((row) => ({
      study: "network",
      setting: `hidden ${row.hidden}, rate ${row.rate}, momentum ${row.momentum}`,
      ...row,
    })),
    ...fusion.map((row) => ({ study: "fusion", setting: row.input, ...row })),
  ];
}
