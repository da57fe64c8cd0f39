import * as Plot from "@observablehq/plot";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { curvePlot } from "../../src/publishing/plots/evaluation.ts";
import { findsPerDecadePlot } from "../../src/publishing/plots/finds.ts";
import { COUNT_AXIS, FRAME, INK } from "../../src/publishing/plots/style.ts";
import type { Gains } from "../../src/review/tally.ts";

function gainsPlot(steps: Gains["steps"]): Plot.PlotOptions {
  const along = { x: "read", y: "found", curve: "step-after" } as const;
  return {
    ...FRAME,
    ariaLabel: "Finds against items judged",
    x: { ...COUNT_AXIS, grid: false, label: "Judged", ticks: 6 },
    y: { ...COUNT_AXIS, label: "Finds", domain: [0, Math.max(1, steps.at(-1)?.found ?? 0)], nice: true, ticks: 5 },
    marks: [
      Plot.areaY(steps, { ...along, fill: INK.main, fillOpacity: 0.12 }),
      Plot.line(steps, { ...along, stroke: INK.main, strokeWidth: 2 }),
      Plot.ruleY([0]),
    ],
  };
}

const PLOTS = { gains: gainsPlot, decades: findsPerDecadePlot, curve: curvePlot };

export type ChartProps = {
  [Kind in keyof typeof PLOTS]: { kind: Kind; rows: Parameters<(typeof PLOTS)[Kind]>[0] };
}[keyof typeof PLOTS];

export default function Chart({ kind, rows }: ChartProps): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(Math.floor(contentRect.width)));
    observer.observe(holder.current as Element);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    if (width === 0) return;
    const size = { width, height: 240, style: "font: inherit; background: none" };
    const plot = Plot.plot({ ...PLOTS[kind](rows as never), ...size });
    // Plot labels its groups, which ARIA allows only on elements with a role.
    for (const group of plot.querySelectorAll("[aria-label]")) group.removeAttribute("aria-label");
    plot.setAttribute("role", "img");
    holder.current?.replaceChildren(plot);
  }, [kind, rows, width]);
  return <div className="chart" ref={holder} />;
}
