import type { Judgement } from "../api/outbox.ts";
import { arrival } from "./actions.ts";
import type { Subject, UnitDetails } from "./subject.ts";

/** What a verdict on this screen records besides the verdict: how the unit came up, and whether it settles a conflict. */
export function circumstancesOf(
  { queue }: Subject,
  { unit, blind }: Pick<UnitDetails, "unit" | "blind">,
): Partial<Judgement> {
  const provenance = arrival().entries.find((entry) => entry.unit === unit)?.provenance;
  // A sample may have drawn the unit since it was queued. The server then knows better.
  return { ...(blind && queue !== "sample" ? {} : provenance), joint: queue === "conflicts" || undefined };
}
