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

/** `about` says how to read it. */
export function Panel({ title, about, children }: { title: string; about?: string; children: ReactNode }): ReactNode {
  return (
    <section className="panel">
      <header>
        <h2>{title}</h2>
        {about && <p>{about}</p>}
      </header>
      {children}
    </section>
  );
}
