import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { answer, api } from "../api/client.ts";
import { useApp } from "../frame/app-context.ts";
import { Field, Form } from "../parts/form.tsx";
import { moment } from "../parts/moment.ts";
import { Panel } from "../parts/panel.tsx";
import { Problem } from "../parts/states.tsx";

export function Guests(): ReactNode {
  const { isShared } = useApp().session;
  const { data: guests = [], refetch } = useQuery({
    queryKey: ["guests"],
    queryFn: () => answer(api.guests.$get()),
    gcTime: 0,
  });
  const invite = useMutation({
    mutationFn: (annotator: string) => answer(api.guests.$post({ json: { annotator } })),
    onSuccess: () => refetch(),
  });
  const revoke = useMutation({
    mutationFn: (annotator: string) => answer(api.guests.$delete({ query: { annotator } })),
    onSuccess: () => Promise.all([invite.reset(), refetch()]),
  });
  return (
    <Panel
      title="Guests"
      about="Each guest reviews from their own computer, by their own link. They cannot import or see your disk."
    >
      {guests
        .filter(({ revoked }) => !revoked)
        .map(({ key, annotator, created }) => (
          <div key={key} className="spread">
            <p>
              <strong>{annotator}</strong> <small>since {moment(created)}</small>
            </p>
            <button
              type="button"
              aria-label={`Revoke the link of ${annotator}`}
              onClick={() => revoke.mutate(annotator)}
            >
              Revoke
            </button>
          </div>
        ))}
      {isShared ? (
        <Form key={invite.data?.links[0]} onSubmit={({ name }) => invite.mutate(name)}>
          <Field label="A guest’s name" action={<button type="submit">Make a link</button>}>
            <input name="name" required maxLength={100} autoComplete="off" />
          </Field>
        </Form>
      ) : (
        <p>
          Only this computer can reach the workbench. To let guests in, start it with{" "}
          <code>gleaner review --share</code>.
        </p>
      )}
      {invite.data?.links.map((link) => (
        <Field
          key={link}
          label={`The link for ${invite.variables}`}
          hint="Send it to them alone. It is shown only now."
        >
          <input readOnly value={link} onFocus={({ target }) => target.select()} />
        </Field>
      ))}
      <Problem of={invite.error ?? revoke.error} />
    </Panel>
  );
}
