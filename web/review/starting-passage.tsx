import { type ReactNode, useState } from "react";
import { answer, api } from "../api/client.ts";
import { useRequest } from "../api/use-request.ts";
import { useGenre } from "../frame/app-context.ts";
import { addressOf } from "../frame/route.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Field, Form, Submit } from "../parts/form.tsx";

/** `isReplacing` if the ranking already rests on a passage. */
export function PassageButton({ isReplacing }: { isReplacing?: boolean }): ReactNode {
  const { query } = useGenre();
  const [isOpen, setOpen] = useState(false);
  const save = useRequest(
    ({ text }: Record<string, string>) => answer(api.passage.$put({ query, json: { text } })),
    // The page holds the next candidates of the old ranking ready, so it starts anew.
    () => location.assign(addressOf("review", { queue: "model" })),
  );
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        {isReplacing ? "Change the passage" : "Start from a passage"}
      </button>
      {isOpen && (
        <Dialog title="Start from a passage" onClose={() => setOpen(false)}>
          <Form onSubmit={save.send}>
            <Field
              label="Passage"
              hint={`A page or so of the genre, in the language of the books. It counts until you say yes to something, and does not join the collection.${isReplacing ? " Leave it empty to go back to the definition." : ""}`}
            >
              <textarea name="text" rows={10} required={!isReplacing} />
            </Field>
            <Submit problem={save.error}>Rank by it</Submit>
          </Form>
        </Dialog>
      )}
    </>
  );
}
