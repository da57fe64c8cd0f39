import type { ReactNode } from "react";
import { useState } from "react";
import { chosenName } from "../api/client.ts";
import { queries } from "../api/queries.ts";
import { Stored, useStored } from "../api/stored.ts";
import { useRequest } from "../api/use-request.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Choice, Field, Form, Submit } from "../parts/form.tsx";
import { useApp } from "./app-context.ts";
import { nameOwner } from "./name-banner.tsx";

const theme = new Stored(localStorage, "theme", "system");
const applyTheme = (): void => document.documentElement.setAttribute("data-theme", theme.get());
theme.watch(applyTheme);
applyTheme();

const WHO = { same: "Me: my verdicts so far get this name too", other: "Someone else, who reads in this tab" };

export function AnnotatorDialog({ isOther = false, onClose }: { isOther?: boolean; onClose: () => void }): ReactNode {
  const { session, status } = useApp();
  const isOwnersTab = !useStored(chosenName) && session.isOwner;
  const [who, setWho] = useState(isOther || !isOwnersTab ? "other" : "same");
  const { send, error } = useRequest(async ({ name = "" }: Record<string, string>) => {
    if (!session.isOwner || name === session.annotator) return;
    if (who === "same") return nameOwner(name);
    // What was fetched for one annotator may be what the next must not see.
    queries.removeQueries({ predicate: ({ queryKey }) => queryKey[0] === "labels" || queryKey[0] === "lasting" });
    return chosenName.set(name);
  }, onClose);
  return (
    <Dialog title="Who is reading?" onClose={onClose}>
      <Form onSubmit={send}>
        <Field
          label="Your name"
          hint={session.isOwner ? "Every verdict that you give in this tab carries it." : "It comes with your link."}
        >
          <input
            name="name"
            list="annotators"
            defaultValue={session.annotator}
            readOnly={!session.isOwner}
            required
            maxLength={100}
            autoComplete="off"
            onFocus={({ target }) => target.select()}
          />
        </Field>
        <datalist id="annotators">
          {status?.annotators.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        {isOwnersTab && <Choice label="Whose name it is" value={who} onChange={setWho} options={WHO} />}
        <Choice
          label="Light or dark"
          value={useStored(theme)}
          onChange={(value) => theme.set(value)}
          options={{ system: "As the system", light: "Light", dark: "Dark" }}
        />
        <Submit problem={error}>Done</Submit>
      </Form>
    </Dialog>
  );
}
