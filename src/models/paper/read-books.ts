import { GleanerError } from "../../basics/errors.ts";
import type { Task } from "../../basics/task.ts";
import { counted } from "../../basics/wording.ts";
import { type Digested, textBatches } from "../../content/text-batches.ts";
import { job, runInOrder } from "../../jobs/job.ts";
import type { Project } from "../../project/project.ts";
import type { Unit } from "../../units/units.ts";

const readBatch = job<typeof import("./paper-features.job.ts")>("paper-features");
const STEPS = { note: "Finding repeated tokens", count: "Counting words and word pairs" };

type BatchResult = Digested<Uint8Array | null>;

/** One pass over the texts of `units`, on all cores. */
export async function* readBooks(
  project: Project,
  pass: keyof typeof STEPS,
  units: readonly Unit[],
  repeats: Int32Array,
  task: Task,
): AsyncGenerator<BatchResult["results"]> {
  const batches = textBatches(project, units);
  const inputs = batches.map((batch) => ({ pass, batch, repeats }));
  const unreadable: BatchResult["unreadable"] = [];
  let done = 0;
  for await (const reading of runInOrder(project.runner, readBatch, inputs, task.signal)) {
    unreadable.push(...reading.unreadable);
    yield reading.results;
    task.onProgress?.({ step: STEPS[pass], done: ++done, total: batches.length });
  }
  // A few lost files are left out. Many mean a moved folder or an unplugged disk, and no fair figures.
  if (unreadable.length > Math.max(1, units.length / 10)) {
    throw new GleanerError(
      `The paper's models read the texts again, but ${counted(unreadable.length, "file")} cannot be read, such as ` +
        `${unreadable[0].location}: ${unreadable[0].problem}. If they have moved, run: gleaner relocate OLD NEW`,
    );
  }
  for (const { location, problem } of pass === "count" ? unreadable : []) {
    task.onNotice?.(`Left out ${location}: ${problem}. Import it again once it can be read.`);
  }
}
