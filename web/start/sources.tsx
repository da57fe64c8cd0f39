import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { answer, api } from "../api/client.ts";
import { useRequest } from "../api/use-request.ts";
import { ConfirmButton } from "../parts/confirm.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Form, Submit } from "../parts/form.tsx";
import { Notices, Problem } from "../parts/states.tsx";
import { PathField } from "./path-field.tsx";

/** What has been imported from where, and what the imports left over. */
export function Sources(): ReactNode {
  const { data, error } = useQuery({ queryKey: ["collection", "sources"], queryFn: () => answer(api.sources.$get()) });
  const [moved, setMoved] = useState<string>();
  if (!data) return <Problem of={error} />;
  const leftOver = {
    "Files that were skipped": data.skipped,
    "Files that no catalogue row describes": data.withoutRow,
    "Catalogue rows without a file": data.withoutFile,
  };
  return (
    <div className="stack">
      {data.sources.map((source) => (
        <div key={source} className="spread">
          <p className="path">{source}</p>
          <div className="actions">
            <button type="button" aria-label={`It has moved: ${source}`} onClick={() => setMoved(source)}>
              It has moved…
            </button>
            <ConfirmButton
              label="Remove…"
              fullLabel={`Remove ${source}`}
              question="Remove this source?"
              verb="Remove it"
              request={() => answer(api.sources.$delete({ query: { source } }))}
            >
              All that came from {source} leaves the project. The files and the labels are kept, and importing it again
              brings everything back.
            </ConfirmButton>
          </div>
        </div>
      ))}
      {Object.entries(leftOver)
        .filter(([, entries]) => entries.length > 0)
        .map(([heading, entries]) => (
          <details key={heading}>
            <summary>{heading}</summary>
            <Notices of={entries.map(String)} />
          </details>
        ))}
      {moved && <RelocateDialog from={moved} onClose={() => setMoved(undefined)} />}
    </div>
  );
}

function RelocateDialog({ from, onClose }: { from: string; onClose: () => void }): ReactNode {
  const { send, error } = useRequest(
    ({ to }: Record<string, string>) => answer(api.sources.$put({ json: { from, to } })),
    onClose,
  );
  return (
    <Dialog title="Where is it now?" onClose={onClose}>
      <Form onSubmit={send}>
        <PathField name="to" label="New place" hint={`It was at ${from}.`} takesFolder required />
        <Submit problem={error}>Save</Submit>
      </Form>
    </Dialog>
  );
}
