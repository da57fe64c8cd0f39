import type { ReactNode } from "react";
import { useOutbox } from "../api/outbox.ts";
import { useApp } from "../frame/app-context.ts";
import { useKeys } from "../frame/keys.ts";
import { useActions } from "./actions.ts";

/** What was done last, whether it is on disk, and the way to take it back. */
export function LastAction(): ReactNode {
  const { outbox } = useApp();
  const { letters } = useOutbox(outbox);
  const { done, undo } = useActions();
  const last = done.at(-1);
  const isUnsaved = last?.token && (letters.some(({ token }) => token === last.token) || outbox.wasRefused(last.token));
  useKeys({ z: undo });
  return (
    <div className="last-action">
      <p role="status">
        {last && (
          <>
            <strong>
              {last.verb}
              {last.token && (isUnsaved ? ", not saved yet" : ", saved")}
            </strong>
            <span>{last.object}</span>
          </>
        )}
      </p>
      <button type="button" disabled={!last} onClick={undo}>
        Undo <kbd>Z</kbd>
      </button>
    </div>
  );
}
