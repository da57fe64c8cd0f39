import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { counted } from "../../src/basics/wording.ts";
import { answer, api, chosenName } from "../api/client.ts";
import { useRequest } from "../api/use-request.ts";
import { ConfirmButton } from "../parts/confirm.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Field, Form, Submit } from "../parts/form.tsx";
import { Panel } from "../parts/panel.tsx";

export function Annotators(): ReactNode {
  const { data: annotators = [] } = useQuery({
    queryKey: ["labels", "annotators"],
    queryFn: () => answer(api.annotators.$get()),
  });
  const [renamed, setRenamed] = useState<string>();
  if (annotators.length === 0) return null;
  return (
    <Panel title="Annotators" about="Everyone who has given a verdict, in any genre.">
      {annotators.map(({ name, labels }) => (
        <div key={name} className="spread">
          <p>
            <strong>{name}</strong> <small>{counted(labels, "label")}</small>
          </p>
          <button type="button" aria-label={`Rename ${name}`} onClick={() => setRenamed(name)}>
            Rename…
          </button>
        </div>
      ))}
      <div className="actions">
        <ConfirmButton
          label="Undo the last renaming…"
          question="Undo the last renaming?"
          verb="Undo it"
          request={() => answer(api.renamings.$delete())}
        >
          Its labels get their earlier name back. Two annotators who were joined are two again.
        </ConfirmButton>
      </div>
      {renamed && <RenameDialog from={renamed} onClose={() => setRenamed(undefined)} />}
    </Panel>
  );
}

function RenameDialog({ from, onClose }: { from: string; onClose: () => void }): ReactNode {
  const { send, error } = useRequest(async ({ to, join }: Record<string, string>) => {
    await answer(api.renamings.$post({ json: { from, to, join: Boolean(join) } }));
    if (chosenName.get() === from) chosenName.set(to);
  }, onClose);
  return (
    <Dialog title={`Rename ${from}`} onClose={onClose}>
      <Form onSubmit={send}>
        <Field label="New name" hint="All their labels get it, and it travels with exported labels.">
          <input name="to" required maxLength={100} autoComplete="off" />
        </Field>
        <label className="check">
          <input type="checkbox" name="join" /> The two are one person, if somebody has that name already
        </label>
        <Submit problem={error}>Rename</Submit>
      </Form>
    </Dialog>
  );
}
