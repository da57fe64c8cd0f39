import { lazy, type ReactNode, Suspense } from "react";
import { ErrorBoundary } from "../parts/error-boundary.tsx";
import type { ChartProps } from "./plots.tsx";

const LoadedChart = lazy(() => import("./plots.tsx"));

export function Chart(props: ChartProps): ReactNode {
  return (
    <ErrorBoundary what="This chart">
      <Suspense fallback={<div className="chart" />}>
        <LoadedChart {...props} />
      </Suspense>
    </ErrorBoundary>
  );
}
