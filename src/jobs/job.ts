import { installedPath } from "../basics/installation.ts";

/**
 * Work that can run on another thread or machine: the default export of `NAME.job.ts`.
 * Its input and output must survive structured cloning.
 */
export interface Job<Input, Output> {
  name: string;
  /** Never set: it carries the types from the job's module to its callers. */
  signature?: (input: Input) => Output;
  /** Only a job that has this is sent to other machines. */
  sharing?: Sharing<Input, Output>;
}

/**
 * For a job that needs nothing of the project's folder, and whose output is a list with an entry for each part.
 * An object that several inputs have in a field is sent only once, so it must not change.
 */
export interface Sharing<Input, Output> {
  /** The files on disk that it reads. */
  paths(input: Input): string[];
  /** An input for each part. */
  divide(input: Input): Input[];
  /** The output that reports a part which keeps failing. */
  setAside(input: Input, problem: string): Output;
}

type JobModule = { default: (input: never) => unknown };
type InputOf<Module extends JobModule> = Parameters<Module["default"]>[0];
type OutputOf<Module extends JobModule> = Awaited<ReturnType<Module["default"]>>;

/** Refers to a job without loading its code: `job<typeof import("./read-files.job.ts")>("read-files")`. */
export function job<Module extends JobModule>(
  name: string,
  sharing?: Sharing<InputOf<Module>, OutputOf<Module>>,
): Job<InputOf<Module>, OutputOf<Module>> {
  return { name, sharing };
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
