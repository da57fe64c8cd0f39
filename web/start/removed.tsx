import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { counted } from "../../src/basics/wording.ts";
import { whole } from "../../src/publishing/figures.ts";
import { answer, api } from "../api/client.ts";
import { useRequest } from "../api/use-request.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Field, Form, Submit } from "../parts/form.tsx";
import { Problem } from "../parts/states.tsx";

/** The genres and items that have been removed or set aside, each with the way to bring it back. */
export function Removed(): ReactNode {
  const [containing, setContaining] = useState("");
  const [handedOver, setHandedOver] = useState<string>();
  const { data, error } = useQuery({
    queryKey: ["collection", "removed", containing],
    queryFn: () => answer(api.removed.$get({ query: { containing } })),
    placeholderData: keepPreviousData,
  });
  const item = useRequest((id: string) => answer(api["restored-items"].$post({ json: { id } })));
  const genre = useRequest((name: string) => answer(api["restored-genres"].$post({ query: { genre: name } })));
  if (!data) return <Problem of={error} />;
  return (
    <div className="stack">
      <Problem of={item.error ?? genre.error} />
      {data.genres.map(({ name, labels }) => (
        <div key={name} className="spread">
          <p>
            The genre <strong>{name}</strong> <small>{counted(labels, "label")}</small>
          </p>
          <button type="button" aria-label={`Restore ${name}`} onClick={() => genre.send(name)}>
            Restore
          </button>
        </div>
      ))}
      {(containing || data.total > data.items.length) && (
        <Field label="Part of an id or title" hint={`${whole(data.items.length)} of ${whole(data.total)} are shown.`}>
          <input type="search" value={containing} onChange={({ target }) => setContaining(target.value)} />
        </Field>
      )}
      {data.items.map(({ id, title, why, labels }) => (
        <div key={id} className="spread">
          <p className="removed">
            <strong>{id}</strong> {title}
            <small>
              {why} · {counted(labels, "label")}
            </small>
          </p>
          <div className="actions">
            {labels > 0 && (
              <button type="button" aria-label={`Give its labels to another: ${id}`} onClick={() => setHandedOver(id)}>
                Give its labels to…
              </button>
            )}
            <button type="button" aria-label={`Restore ${id}`} onClick={() => item.send(id)}>
              Restore
            </button>
          </div>
        </div>
      ))}
      {data.genres.length + data.total === 0 && !containing && <p className="muted">Nothing has been removed.</p>}
      {handedOver && <HandOverDialog id={handedOver} onClose={() => setHandedOver(undefined)} />}
    </div>
  );
}

function HandOverDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const { send, error } = useRequest(
    ({ as }: Record<string, string>) => answer(api["restored-items"].$post({ json: { id, as } })),
    onClose,
  );
  return (
    <Dialog title={`Hand over the labels of ${id}`} onClose={onClose}>
      <Form onSubmit={send}>
        <Field label="Id of the new version" hint="For a text or scan that Gleaner did not recognise. A page is ID/p4.">
          <input name="as" required autoComplete="off" />
        </Field>
        <Submit problem={error}>Hand them over</Submit>
      </Form>
    </Dialog>
  );
}
