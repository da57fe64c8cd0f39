import type { ReactNode } from "react";
import { answer, api } from "../api/client.ts";
import { useRequest } from "../api/use-request.ts";
import { Form } from "../parts/form.tsx";
import { Problem } from "../parts/states.tsx";
import { useApp } from "./app-context.ts";

/** Stays until the owner has given a name. Verdicts that they give meanwhile get it too. */
export function NameBanner(): ReactNode {
  const { session } = useApp();
  const { send, error } = useRequest(nameOwner);
  return (
    <section className="banners" aria-label="Who is reading?">
      <Form className="name-banner" onSubmit={({ name }) => send(name)}>
        <label htmlFor="owner-name">
          <strong>What is your name?</strong> Until you say, your verdicts are signed “{session.annotator}”.
        </label>
        <input id="owner-name" name="name" required maxLength={100} autoComplete="name" />
        <button type="submit">Sign my verdicts</button>
        <Problem of={error} />
      </Form>
    </section>
  );
}

export function nameOwner(annotator: string): Promise<unknown> {
  return answer(api.owner.$put({ json: { annotator } }));
}
