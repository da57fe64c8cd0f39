import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { counted } from "../../src/basics/wording.ts";
import { describeChanges } from "../../src/labels/files/import-wording.ts";
import { answer, api } from "../api/client.ts";
import { useGenre } from "../frame/app-context.ts";
import { ConfirmButton } from "../parts/confirm.tsx";
import { moment } from "../parts/moment.ts";
import { Problem } from "../parts/states.tsx";

/** The label files that have come into the open genre, each of which can be taken back. */
export function LabelImports(): ReactNode {
  const { query, name } = useGenre();
  const { data: batches, error } = useQuery({
    queryKey: ["labels", "batches", query],
    queryFn: () => answer(api.batches.$get({ query })),
  });
  const [outcome, setOutcome] = useState<string>();
  if (!batches) return <Problem of={error} />;
  return (
    <div className="stack">
      {batches.length === 0 && <p className="muted">No labels have been imported into {name}.</p>}
      {batches.toReversed().map(({ number, file, time, labels, yes, no, takenBack }) => (
        <div key={number} className="spread">
          <p className="removed">
            <strong>{file}</strong>
            <small>
              {moment(time)} · {counted(labels, "label")}, {yes} yes and {no} no
              {takenBack && ` · taken back ${moment(takenBack)}`}
            </small>
          </p>
          {!takenBack && (
            <ConfirmButton
              label="Take back…"
              fullLabel={`Take back import ${number}`}
              question="Take back this import?"
              verb="Take it back"
              request={() => answer(api.batches.$delete({ query: { ...query, number } }))}
              onDone={({ changed }) => setOutcome(describeChanges(changed))}
            >
              Its {counted(labels, "label")} will no longer count, and verdicts that they replaced stand again. To
              change your mind, import the file again.
            </ConfirmButton>
          )}
        </div>
      ))}
      <p role="status">{outcome}</p>
    </div>
  );
}
