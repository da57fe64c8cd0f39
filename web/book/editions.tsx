import { useQuery } from "@tanstack/react-query";
import type { InferRequestType } from "hono/client";
import { type ReactNode, useEffect, useState } from "react";
import { answer, api } from "../api/client.ts";
import { queries } from "../api/queries.ts";
import { useRequest } from "../api/use-request.ts";
import { useGenre } from "../frame/app-context.ts";
import { addressOf, Link, paramsOf } from "../frame/route.tsx";
import { Badge } from "../parts/badge.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Field, Form, Submit } from "../parts/form.tsx";
import { Problem } from "../parts/states.tsx";
import type { Subject } from "../review/subject.ts";

type Decision = Omit<InferRequestType<typeof api.editions.$post>["json"], "item">;

/** Looking for editions is work, so it waits until the reader lingers. */
const LINGER_MS = 500;

export function Editions({ subject, item }: { subject: Subject; item: number }): ReactNode {
  const { countedBy } = useGenre();
  const [enabled, setEnabled] = useState(false);
  const [isJoining, setJoining] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setEnabled, LINGER_MS, true);
    return () => clearTimeout(timer);
  }, []);
  const queryKey = ["lasting", "editions", subject];
  const { data: books } = useQuery({
    queryKey,
    queryFn: ({ signal }) => answer(api.editions.$get({ query: subject }, { init: { signal } })),
    enabled,
    gcTime: 0,
  });
  const decide = async (decision: Decision): Promise<void> => {
    await answer(api.editions.$post({ json: { item, ...decision } }));
    await queries.invalidateQueries({ queryKey });
  };
  // Two requests, since the dialog may be opened and sent while a split is still being stored.
  const splitting = useRequest(decide);
  const joining = useRequest(decide, () => setJoining(false));
  const showDialog = (isShown: boolean): void => {
    joining.reset();
    setJoining(isShown);
  };
  if (!books) return null;
  return (
    <section>
      {books.length > 0 && <h2>Other editions and volumes</h2>}
      <ul className="editions">
        {books.map(({ item: other, id, title, year, verdict, why, decision }) => (
          <li key={other}>
            <Link
              to={addressOf("review", countedBy === "item" ? paramsOf({ unit: other, id }) : { id, page: "1" })}
              title={id}
            >
              {year && `${year} · `}
              {title ?? id}
            </Link>
            <Badge verdict={verdict} />
            <small>{why.replace(/^it/, "It")}.</small>
            <button
              type="button"
              className="quiet"
              onClick={() => splitting.send({ other, decision: decision ? "withdrawn" : "split" })}
            >
              {decision ? "Take back" : "Split off"}
            </button>
          </li>
        ))}
      </ul>
      <Problem of={splitting.error} />
      <div className="actions record-actions">
        <button type="button" onClick={() => showDialog(true)}>
          Join with an edition…
        </button>
      </div>
      {isJoining && (
        <Dialog title="Join with an edition" onClose={() => showDialog(false)}>
          <Form onSubmit={({ id }) => joining.send({ other: id, decision: "joined" })}>
            <Field label="Id of the other book" hint="The two then count as one work, in every genre.">
              <input name="id" required autoComplete="off" />
            </Field>
            <Submit problem={joining.error}>Join</Submit>
          </Form>
        </Dialog>
      )}
    </section>
  );
}
