import "./progress.css";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { DiscoveryRow } from "../../src/evaluation/discovery-table.ts";
import { counted } from "../../src/wording.ts";
import { DownloadDialog } from "../corpus/download-dialog.tsx";
import { useDesk, useGenre } from "../frame/desk.ts";
import { addressOf, Link } from "../frame/route.tsx";
import { answer, api } from "../link/client.ts";
import { Empty, Problem, Waiting } from "../parts/empty.tsx";
import { FigureTable } from "../parts/table.tsx";
import { figure, ORIGIN_NAMES, percent } from "../parts/wording.tsx";
import { ModelPanels } from "./model-panels.tsx";
import { Chart, Panel } from "./panel.tsx";
import { RecallPanel } from "./recall-panel.tsx";

function Headline({ name, value, children }: { name: string; value: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{value}</dd>
      <dd>{children}</dd>
    </div>
  );
}

export function ProgressScreen(): ReactNode {
  const { pulse, session } = useDesk();
  const { query, noun } = useGenre();
  const { data, error } = useQuery({
    queryKey: ["labels", "progress", query],
    queryFn: () => answer(api.progress.$get({ query })),
  });
  const [isDownloading, setDownloading] = useState(false);
  const tally = pulse?.tally;
  if (!tally) return null;
  if (tally.read === 0) {
    const action = (
      <Link className="button primary" to={addressOf("review")}>
        Start reviewing
      </Link>
    );
    return (
      <Empty title="Nothing has been judged yet" action={action}>
        Once you have given some verdicts, this screen shows what you have found and how much is left.
      </Empty>
    );
  }
  const { proposed, lately, steps = [] } = data?.gains ?? {};
  const recall = data?.recall.figures?.recall;
  const chance = data?.discovery[0]?.chance_rate;
  return (
    <div className="scroller">
      <div className="sheet">
        <header className="spread">
          <h1>Progress</h1>
          <button type="button" className="primary" onClick={() => setDownloading(true)}>
            Download…
          </button>
        </header>
        <dl className="headlines">
          <Headline name="Found" value={figure(tally.found)}>
            {figure(tally.yes)} yes, {figure(tally.partly)} partly
          </Headline>
          <Headline name="Judged" value={figure(tally.read)}>
            of {counted(noun === "book" ? session.items : session.pages, noun)}
          </Headline>
          <Headline name="The model’s hit rate" value={percent(proposed && proposed.found / proposed.read)}>
            {lately?.read ? `${lately.found} in the last ${lately.read}` : "No candidate judged yet"}
            {typeof chance === "number" && `; ${percent(chance)} by chance`}
          </Headline>
          <Headline name="Estimated recall" value={percent(recall?.estimate)}>
            {recall
              ? `95% interval ${Math.floor(100 * recall.low)} to ${Math.ceil(100 * recall.high)}%`
              : "Needs a random sample"}
          </Headline>
        </dl>
        <Problem of={error} />
        {!data && !error && <Waiting on="Counting" />}
        {data && (
          <div className="panels">
            <Panel title={`Finds against ${noun}s judged`} about="Where the line flattens, reading on brings little.">
              {steps.at(-1)?.read ? (
                <Chart kind="gains" rows={steps} />
              ) : (
                <p className="muted">All labels so far came from a file. The line begins with your first verdict.</p>
              )}
            </Panel>
            <Panel title="Finds per decade" about="By the year in the catalogue.">
              {data.decades.some(({ decade, found }) => decade !== null && found > 0) ? (
                <Chart kind="decades" rows={data.decades} />
              ) : (
                <p className="muted">No find has a year yet. A catalogue supplies the years.</p>
              )}
            </Panel>
            <RecallPanel recall={data.recall} />
            <Panel title="Where the finds came from" about="The model begins a new round after every 50 verdicts.">
              <FigureTable<DiscoveryRow>
                label="Finds by their origin"
                rows={data.discovery}
                columns={{
                  Origin: ({ origin, round }) =>
                    (origin === "recall sample" ? "Recall sample" : ORIGIN_NAMES[origin]) +
                    (round ? `, round ${round}` : ""),
                  Judged: ({ reviewed }) => figure(reviewed),
                  Found: ({ found }) => figure(found),
                  "Hit rate": ({ hit_rate }) => percent(hit_rate),
                  ...(noun === "book" && { "Missed by search": ({ missed_by_search }) => missed_by_search ?? "–" }),
                }}
              />
            </Panel>
            <ModelPanels />
          </div>
        )}
      </div>
      {isDownloading && <DownloadDialog onClose={() => setDownloading(false)} />}
    </div>
  );
}
