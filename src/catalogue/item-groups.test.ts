import fc from "fast-check";
import { expect, test } from "vitest";
import { ItemGroups } from "./item-groups.ts";

const item = fc.nat(7);
const decision = fc.record({ one: item, other: item, decision: fc.constantFrom("joined", "split") });

test("no evidence overturns what the decisions alone give, and without decisions all of it counts", () => {
  fc.assert(
    fc.property(fc.array(decision), fc.array(fc.array(item, { maxLength: 4 })), (decisions, alike) => {
      const groups = new ItemGroups(decisions);
      const areTogether = ({ one, other }) => groups.rootOf(one) === groups.rootOf(other);
      const kept = decisions.filter((made) => areTogether(made) === (made.decision === "joined"));
      if (decisions[0]?.one !== decisions[0]?.other) expect(kept[0]).toBe(decisions[0]);
      for (const items of alike) groups.joinAll(items);
      expect(kept.map(areTogether)).toEqual(kept.map((made) => made.decision === "joined"));
      const free = new ItemGroups([]);
      for (const items of alike) free.joinAll(items);
      for (const items of alike) expect(new Set(items.map((one) => free.rootOf(one))).size).toBeLessThan(2);
    }),
  );
});
