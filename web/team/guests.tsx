import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { answer, api } from "../api/client.ts";
import { useRequest } from "../api/use-request.ts";
import { useApp } from "../frame/app-context.ts";
import { Choice, Field, Form } from "../parts/form.tsx";
import { moment } from "../parts/moment.ts";
import { Panel } from "../parts/panel.tsx";
import { Problem } from "../parts/states.tsx";

export function Guests(): ReactNode {
  const { isShared } = useApp().session;
  const { data: guests = [] } = useQuery({ queryKey: ["guests"], queryFn: () => answer(api.guests.$get()), gcTime: 0 });
  const invite = useRequest(({ name, isSamePerson }: Record<string, string>) =>
    answer(api.guests.$post({ json: { annotator: name, isSamePerson: Boolean(isSamePerson) } })),
  );
  const revoke = useRequest((annotator: string) => answer(api.guests.$delete({ query: { annotator } })), invite.reset);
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
            <button type="button" aria-label={`Revoke the link of ${annotator}`} onClick={() => revoke.send(annotator)}>
              Revoke
            </button>
          </div>
        ))}
      {isShared ? (
        <Form key={invite.data?.links[0]} onSubmit={invite.send}>
          <Field label="A guest’s name" action={<button type="submit">Make a link</button>}>
            <input name="name" required maxLength={100} autoComplete="off" />
          </Field>
          {invite.error && (
            <label className="check">
              <input type="checkbox" name="isSamePerson" /> It is the same person
            </label>
          )}
        </Form>
      ) : (
        <ShareForm />
      )}
      {invite.data?.links.map((link) => (
        <Field
          key={link}
          label={`The link for ${invite.variables?.name}`}
          hint="Send it to them alone. It is shown only now."
        >
          <input readOnly value={link} onFocus={({ target }) => target.select()} />
        </Field>
      ))}
      <Problem of={invite.error ?? revoke.error} />
    </Panel>
  );
}

function ShareForm(): ReactNode {
  const { data: addresses = [] } = useQuery({ queryKey: ["addresses"], queryFn: () => answer(api.sharing.$get()) });
  const { send, error } = useRequest(({ address }: Record<string, string>) =>
    answer(api.sharing.$post({ json: { address } })),
  );
  return (
    <Form onSubmit={send}>
      <p>Only this computer can reach the workbench.</p>
      <Choice
        name="address"
        label="Let guests in at"
        hint="The traffic is not encrypted, so choose only a network that you trust. It lasts until Gleaner stops."
        options={Object.fromEntries(addresses.map((address) => [address, address]))}
      />
      <Problem of={error} />
      <div className="actions">
        <button type="submit">Share</button>
      </div>
    </Form>
  );
}
