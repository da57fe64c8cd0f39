import type { ReactNode } from "react";
import { messageOf } from "../../src/basics/errors.ts";
import type { Progress } from "../../src/basics/task.ts";
import { whole } from "../../src/publishing/figures.ts";

/** A screen with nothing to show says why, and what to do next. */
export function Empty({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="empty">
      <h1>{title}</h1>
      <p>{children}</p>
      {action && <div className="actions">{action}</div>}
    </div>
  );
}

export function Problem({ of }: { of?: Error | string | null }): ReactNode {
  return (
    of && (
      <p className="problem" role="alert">
        {messageOf(of)}
      </p>
    )
  );
}

export function Notices({ of }: { of: readonly string[] }): ReactNode {
  return (
    <ul className="notices">
      {[...new Set(of)].map((notice) => (
        <li key={notice}>{notice}</li>
      ))}
    </ul>
  );
}

/** Fades in after a moment, so that a short wait shows nothing. */
export function Waiting({ on, progress, onStop }: { on: string; progress?: Progress; onStop?: () => void }): ReactNode {
  const { step = on, done, total } = progress ?? {};
  const count = done === undefined ? "…" : `: ${whole(done)}`;
  return (
    <div className="waiting">
      <progress aria-label={step} value={total && done} max={total} />
      <span role="status">{total ? `${step}: ${Math.floor((100 * (done ?? 0)) / total)}%` : step + count}</span>
      {onStop && (
        <button type="button" onClick={onStop}>
          Stop
        </button>
      )}
    </div>
  );
}
