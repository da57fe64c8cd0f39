import { expect, test } from "vitest";
import { runSequence } from "../bench/merges/sequence.ts";

test.each(Array.from({ length: 24 }, (_, at) => at + 1))(
  "three projects that are handled at random stay as a simple model says (seed %i)",
  async (seed) => {
    expect((await runSequence(seed, 30)).at(-1)).toBe("merge all");
  },
);
