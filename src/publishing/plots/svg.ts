import { type PlotOptions, plot } from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { saveText } from "../../project/save.ts";
import { curvePlot, evaluationPlot, reliabilityPlot } from "./evaluation.ts";

const PLOTS = { evaluate: evaluationPlot, curve: curvePlot, reliability: reliabilityPlot };

/** A function's name, and the rows that it gave. */
export type Plotted = {
  [Of in keyof typeof PLOTS]: { of: Of; rows: Parameters<(typeof PLOTS)[Of]>[0] };
}[keyof typeof PLOTS];

/** A plot as a stand-alone SVG document, which can also be set inside HTML. */
export function plotToSvg(definition: PlotOptions): string {
  const { document } = parseHTML("<html><body></body></html>");
  const svg = plot({ ...definition, document });
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  svg.setAttribute("role", "img");
  return svg.outerHTML;
}

export function savePlot(file: string, { of, rows }: Plotted): Promise<void> {
  return saveText(file, plotToSvg(PLOTS[of](rows as never)));
}
