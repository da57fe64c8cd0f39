import { type PlotOptions, plot } from "@observablehq/plot";
import { parseHTML } from "linkedom";

/** A plot as a stand-alone SVG document, which can also be set inside HTML. */
export function plotToSvg(definition: PlotOptions): string {
  const { document } = parseHTML("<html><body></body></html>");
  const svg = plot({ ...definition, document });
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  svg.setAttribute("role", "img");
  return svg.outerHTML;
}
