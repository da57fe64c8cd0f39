import { installedPath } from "../installation.ts";

/**
 * Work that can run on another thread or machine: the default export of `NAME.job.ts`.
 * Its input and output must survive structured cloning.
 */
export interface Job<Input, Output> {
  name: string;
  /** Never set: it carries the types from the job's module to its callers. */
  signature?: (input: Input) => Output;
}

type JobModule = { default: (input: never) => unknown };

/** Refers to a job without loading its code: `job<typeof import("./read-files.job.ts")>("read-files")`. */
export function job<Module extends JobModule>(
  name: string,
): Job<Parameters<Module["default"]>[0], Awaited<ReturnType<Module["default"]>>> {
  return { name };
}

export function jobPath(name: string): string {
  return installedPath("dist", "jobs", `${name}.js`);
}

export interface Runner {
  /** How many jobs should be under way at once to keep every worker busy. */
  readonly window: number;
  run<Input, Output>(job: Job<Input, Output>, input: Input): Promise<Output>;
  close(): Promise<void>;
}

/** Runs a job on each input, a bounded number at a time, and yields the outputs in the inputs' order. */
export async function* runInOrder<Input, Output>(
  runner: Runner,
  work: Job<Input, Output>,
  inputs: Iterable<Input> | AsyncIterable<Input>,
  signal?: AbortSignal,
): AsyncGenerator<Output> {
  const underWay: Promise<Output>[] = [];
  for await (const input of inputs) {
    signal?.throwIfAborted();
    const output = runner.run(work, input);
    // A failure surfaces when its turn comes, not as an unhandled rejection before that.
    output.catch(() => {});
    underWay.push(output);
    while (underWay.length >= runner.window) yield await (underWay.shift() as Promise<Output>);
  }
  for (let output = underWay.shift(); output; output = underWay.shift()) {
    signal?.throwIfAborted();
    yield await output;
  }
}
