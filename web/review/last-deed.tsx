import type { ReactNode } from "react";
import { useDesk } from "../frame/desk.ts";
import { useKeys } from "../frame/keys.ts";
import { useOutbox } from "../link/outbox.ts";
import { useDeeds } from "./deeds.ts";

/** What was done last, whether it is on disk, and the way to take it back. */
export function LastDeed(): ReactNode {
  const { outbox } = useDesk();
  const { letters } = useOutbox(outbox);
  const { done, undo } = useDeeds();
  const last = done.at(-1);
  const isUnsaved = last?.token && (letters.some(({ token }) => token === last.token) || outbox.wasRefused(last.token));
  useKeys({ z: undo });
  return (
    <div className="last-deed">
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
