import type { ReactNode } from "react";
import { KeyButton } from "../parts/key-button.tsx";
import { Empty } from "../parts/states.tsx";
import { LastAction } from "./last-action.tsx";

/** Stands in for what cannot be fetched, with the way on and the way back. */
export function Unshown({ what, error, onDone }: { what: string; error: Error; onDone?: () => void }): ReactNode {
  const onward = onDone && (
    <KeyButton name="s" onPress={onDone}>
      Go on
    </KeyButton>
  );
  return (
    <>
      <div className="scroller">
        <Empty title={`${what} cannot be shown`} action={onward}>
          {error.message}
        </Empty>
      </div>
      <div className="verdict-bar">
        <LastAction />
      </div>
    </>
  );
}
