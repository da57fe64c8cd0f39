import type { ReactNode } from "react";
import type { Verdict } from "../../src/labels/label.ts";

export const VERDICT_NAMES: Record<Verdict | "conflict", string> = {
  yes: "Yes",
  partly: "Partly",
  no: "No",
  unsure: "Unsure",
  conflict: "Conflict",
};

export function Badge({ verdict }: { verdict?: Verdict | "conflict" | "withdrawn" }): ReactNode {
  return (
    verdict && (
      <span className="badge" data-verdict={verdict}>
        {verdict === "withdrawn" ? "Withdrawn" : VERDICT_NAMES[verdict]}
      </span>
    )
  );
}

export function Tags({ of }: { of: readonly string[] }): ReactNode {
  return (
    of.length > 0 && (
      <p className="tag-list">
        {of.map((tag) => (
          <span key={tag}>{tag}</span>
        ))}
      </p>
    )
  );
}
