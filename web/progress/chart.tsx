import { lazy, type ReactNode, Suspense } from "react";
import type { ChartProps } from "./plots.tsx";

const LoadedChart = lazy(() => import("./plots.tsx"));

export function Chart(props: ChartProps): ReactNode {
  return (
    <Suspense fallback={<div className="chart" />}>
      <LoadedChart {...props} />
    </Suspense>
  );
}
