import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { counted } from "../../src/basics/wording.ts";
import { decimal, percent, whole } from "../../src/publishing/figures.ts";
import { answer, api } from "../api/client.ts";
import { AnnotatorDialog } from "../frame/annotator-dialog.tsx";
import { useApp, useGenre } from "../frame/app-context.ts";
import { addressOf, Link } from "../frame/route.tsx";
import { Panel } from "../parts/panel.tsx";
import { Scroller } from "../parts/scroller.tsx";
import { Problem } from "../parts/states.tsx";
import { FigureTable } from "../parts/table.tsx";
import { Annotators } from "./annotators.tsx";
import { Guests } from "./guests.tsx";

export function TeamScreen(): ReactNode {
  const { session, status } = useApp();
  const { query, noun } = useGenre();
  const { second = 0, conflict = 0 } = status?.tally ?? {};
  const [isNaming, setNaming] = useState(false);
  const { data: agreement, error } = useQuery({
    queryKey: ["labels", "agreement", query],
    queryFn: () => answer(api.agreement.$get({ query })),
  });
  return (
    <Scroller>
      <div className="screen">
        <header className="spread">
          <h1>Team</h1>
          {session.isOwner && (
            <button type="button" onClick={() => setNaming(true)}>
              Read under another name…
            </button>
          )}
        </header>
        <div className="panels">
          <Panel
            title="Second opinion"
            about="You judge what one colleague has judged, without seeing their verdict or the model’s score."
          >
            {second > 0 ? (
              <div className="actions">
                <Link className="button primary" to={addressOf("review", { queue: "second" })}>
                  Judge {counted(second, noun)} blind
                </Link>
              </div>
            ) : (
              <p>Nothing awaits a second opinion from {session.annotator}.</p>
            )}
          </Panel>
          <Panel
            title="Conflicts"
            about="A yes against a no teaches the model nothing, until you record a joint decision."
          >
            {conflict > 0 ? (
              <div className="actions">
                <Link className="button primary" to={addressOf("review", { queue: "conflicts" })}>
                  Settle {counted(conflict, "conflict")}
                </Link>
              </div>
            ) : (
              <p>There are no conflicts.</p>
            )}
          </Panel>
          <Panel
            title="Agreement"
            about="On wanted or not, before any joint decision. Partly counts as wanted; unsure is left out."
          >
            <Problem of={error} />
            {agreement?.length === 0 && <p>No {noun} has two verdicts yet.</p>}
            {agreement && agreement.length > 0 && (
              <FigureTable
                label="Agreement"
                rows={agreement}
                columns={{
                  Annotators: ({ annotators }) => annotators,
                  Shared: ({ items }) => whole(items),
                  Agreed: ({ agreed, items }) => percent(agreed / items),
                  "Cohen’s κ": ({ kappa }) => decimal(kappa),
                  "Krippendorff’s α": ({ alpha }) => decimal(alpha),
                }}
              />
            )}
          </Panel>
          {session.isOwner && <Guests />}
          {session.isOwner && <Annotators />}
        </div>
      </div>
      {isNaming && <AnnotatorDialog isOther onClose={() => setNaming(false)} />}
    </Scroller>
  );
}
