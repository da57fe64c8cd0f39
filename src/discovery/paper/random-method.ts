import { createHash } from "node:crypto";
import type { Genre } from "../../labels/genres.ts";
import { describeUnits } from "../../labels/units.ts";
import type { Method, Model } from "../method.ts";

/** The baseline: a toss of a coin for each unit, the same for the same id and seed. */
export function randomMethod(judgedBy: Genre["judgedBy"]): Method {
  return {
    name: "random",
    judgedBy,
    needs: { wanted: 0, unwanted: 0 },
    async open(project, genre) {
      const coin = (seed: number): Model => ({
        score: async (units) =>
          Float64Array.from(
            describeUnits(project, genre, units),
            ({ id, page }) => createHash("sha256").update(`${seed} ${id} ${page}`).digest().readInt32LE() / 2 ** 31,
          ),
        save: () => ({ seed }),
      });
      return {
        features: "none",
        train: async (_, { seed }) => coin(seed),
        restore: async (saved) => coin(Number((saved as { seed: number }).seed)),
      };
    },
  };
}
