import type { ReactNode } from "react";
import type { Progress } from "../../src/task.ts";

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

export function Problem({ of }: { of?: { message: string } | null }): ReactNode {
  return (
    of && (
      <p className="problem" role="alert">
        {of.message}
      </p>
    )
  );
}

/** Fades in after a moment, so that a short wait shows nothing. */
export function Waiting({ on, progress }: { on: string; progress?: Progress }): ReactNode {
  const { step = on, done, total } = progress ?? {};
  const count = done === undefined ? "…" : `: ${done.toLocaleString("en")}`;
  return (
    <div className="waiting" role="status">
      <progress aria-label={step} value={total && done} max={total} />
      {total ? `${step}: ${Math.floor((100 * (done ?? 0)) / total)}%` : step + count}
    </div>
  );
}
