import { type ReactNode, useState } from "react";
import { useRequest } from "../api/use-request.ts";
import { Dialog } from "./dialog.tsx";
import { Problem } from "./states.tsx";

interface ConfirmProps<Result> {
  /** On the button that opens the question. */
  label: string;
  /** For a screen reader, where several such buttons look alike. */
  fullLabel?: string;
  question: string;
  /** On the button that answers it. */
  verb: string;
  request: () => Promise<Result>;
  onDone?: (result: Result) => void;
  /** What will happen. */
  children: ReactNode;
}

/** A button that says what it will do, and does it only after a second one. */
export function ConfirmButton<Result>({
  label,
  fullLabel,
  question,
  verb,
  request,
  onDone,
  children,
}: ConfirmProps<Result>): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const { send, error } = useRequest(request, (result) => {
    setAsking(false);
    onDone?.(result);
  });
  return (
    <>
      <button type="button" aria-label={fullLabel} onClick={() => setAsking(true)}>
        {label}
      </button>
      {isAsking && (
        <Dialog title={question} onClose={() => setAsking(false)}>
          <div className="stack">
            <p>{children}</p>
            <Problem of={error} />
            <div className="actions">
              <button type="button" className="primary" onClick={() => send()}>
                {verb}
              </button>
            </div>
          </div>
        </Dialog>
      )}
    </>
  );
}
