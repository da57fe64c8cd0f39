import { setImmediate } from "node:timers/promises";
import { job, type Runner } from "../../jobs/job.ts";
import type { PackedVector } from "../../learners/packed-vector.ts";
import type { SharedProducts } from "../../learners/sgd.ts";

const productsOf = job<typeof import("./paper-products.job.ts")>("paper-products");

// Beyond this the matrix would take more than 256 MB, and longer to make than it saves.
const MOST_ROWS = 8000;

interface Gathering {
  places: Map<PackedVector, number>;
  matrix: Promise<Float32Array | undefined>;
}

const gathering = new WeakMap<Runner, Gathering>();

function gather(runner: Runner): Gathering {
  const places = new Map<PackedVector, number>();
  const matrix = setImmediate().then(() => {
    gathering.delete(runner);
    return places.size <= MOST_ROWS ? runner.run(productsOf, [...places.keys()]) : undefined;
  });
  gathering.set(runner, { places, matrix });
  return { places, matrix };
}

/** The rows' inner products. Fits that ask in one turn of the event loop, as the folds of an evaluation do, share them. */
export async function sharedProducts(
  runner: Runner,
  rows: readonly PackedVector[],
): Promise<SharedProducts | undefined> {
  const { places, matrix: pending } = gathering.get(runner) ?? gather(runner);
  for (const row of rows) if (!places.has(row)) places.set(row, places.size);
  const matrix = await pending;
  return matrix && { matrix, places: rows.map((row) => places.get(row) as number) };
}
