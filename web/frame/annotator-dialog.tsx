import type { ReactNode } from "react";
import { chosenName } from "../api/client.ts";
import { queries } from "../api/queries.ts";
import { Stored, useStored } from "../api/stored.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Choice, Field, Form } from "../parts/form.tsx";
import { useApp } from "./app-context.ts";

const theme = new Stored(localStorage, "theme", "system");
const applyTheme = (): void => document.documentElement.setAttribute("data-theme", theme.get());
theme.watch(applyTheme);
applyTheme();

export function AnnotatorDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { session, pulse } = useApp();
  const save = ({ name = "" }: Record<string, string>): void => {
    onClose();
    if (!session.isOwner || name === session.annotator) return;
    // What was fetched for one annotator may be what the next must not see.
    queries.removeQueries({ predicate: ({ queryKey }) => queryKey[0] === "labels" || queryKey[0] === "lasting" });
    chosenName.set(name);
  };
  return (
    <Dialog title="Who is reading?" onClose={onClose}>
      <Form onSubmit={save}>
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
          {pulse?.annotators.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <Choice
          label="Light or dark"
          value={useStored(theme)}
          onChange={(value) => theme.set(value)}
          options={{ system: "As the system", light: "Light", dark: "Dark" }}
        />
        <div className="actions">
          <button type="submit" className="primary">
            Done
          </button>
        </div>
      </Form>
    </Dialog>
  );
}
