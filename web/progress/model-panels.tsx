import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { EvaluationRow } from "../../src/evaluation/evaluate.ts";
import { decimal, whole } from "../../src/publishing/figures.ts";
import { answer, api } from "../api/client.ts";
import { useGenre } from "../frame/app-context.ts";
import { addressOf, Link } from "../frame/route.tsx";
import { Panel } from "../parts/panel.tsx";
import { Problem, Waiting } from "../parts/states.tsx";
import { FigureTable } from "../parts/table.tsx";
import { SourceWarning } from "../review/ranking-notes.tsx";
import { Chart } from "./chart.tsx";

function Pending({ query: { error, isPending } }: { query: UseQueryResult }): ReactNode {
  if (error?.status === 400) return <p className="muted">{error.message}</p>;
  return isPending ? <Waiting on="Testing the model" /> : <Problem of={error} />;
}

const measure =
  (name: "precision" | "recall" | "f1") =>
  (row: EvaluationRow): ReactNode => (
    <>
      {decimal(row[name])}{" "}
      {row[name] !== null && <small>{[row[`${name}_low`], row[`${name}_high`]].map(decimal).join("–")}</small>}
    </>
  );

/** Tested once for each visit, and not again for every verdict that a colleague gives meanwhile. */
export function ModelPanels(): ReactNode {
  const { query } = useGenre();
  const evaluation = useQuery({
    queryKey: ["lasting", "evaluation", query],
    queryFn: ({ signal }) => answer(api.evaluation.$get({ query }, { init: { signal } })),
    gcTime: 0,
  });
  const curve = useQuery({
    queryKey: ["lasting", "curve", query],
    queryFn: ({ signal }) => answer(api.curve.$get({ query }, { init: { signal } })),
    gcTime: 0,
  });
  return (
    <>
      <Panel
        title="How well the model does"
        about="On labels that it had not seen, with 95% intervals. They are richer in finds than the unread are, so precision there will be lower."
      >
        <Pending query={evaluation} />
        <SourceWarning isOffered />
        {evaluation.data && (
          <>
            <FigureTable
              label="Evaluation"
              rows={evaluation.data.filter(({ origin }) => origin === "all")}
              columns={{
                Test: ({ split }) => (split === "held-out" ? "Held out" : "Cross-validation"),
                Labels: ({ tested }) => whole(tested),
                Precision: measure("precision"),
                Recall: measure("recall"),
                F1: measure("f1"),
              }}
            />
            <div className="actions">
              <Link className="button" to={addressOf("review", { queue: "doubts" })}>
                Check the labels that it doubts
              </Link>
            </div>
          </>
        )}
      </Panel>
      <Panel
        title="Learning curve"
        about="While it rises, more labels help. Each point is tested on the labels left over, so the last are the least sure."
      >
        <Pending query={curve} />
        {curve.data && <Chart kind="curve" rows={curve.data} />}
      </Panel>
    </>
  );
}
