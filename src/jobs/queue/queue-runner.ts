import type { Task } from "../../basics/task.ts";
import type { Job, Runner, Sharing } from "../job.ts";
import { threadRunner } from "../threads.ts";
import { connect } from "./connection.ts";
import { Dispatcher, KeepsFailing } from "./dispatcher.ts";
import { Roster } from "./roster.ts";

export interface QueueOptions {
  /** Seconds for which work waits while there is no server or no worker. By default 30. */
  wait?: number;
  /** Threads for the jobs that need the project's own files, and so stay on this machine. */
  threads?: number;
}

const DEFAULT_WAIT_SECONDS = 30;
/** Outputs are used in order, so the window must be wide enough for quick jobs to pass a slow one. */
const WINDOW = { perThread: 8, least: 16, most: 2048 };

/** Runs jobs on the workers that serve the Redis or Valkey server at `address`. */
export async function queueRunner(address: string, options: QueueOptions = {}, task: Task = {}): Promise<Runner> {
  const server = await connect(address);
  const roster = new Roster(server, (options.wait ?? DEFAULT_WAIT_SECONDS) * 1000, task);
  await roster.update(false);
  const dispatcher = new Dispatcher(server, roster);
  const local = threadRunner(options.threads);
  const abort = (): void => dispatcher.stop(task.signal?.reason);
  task.signal?.addEventListener("abort", abort);

  async function share<Input, Output>(name: string, sharing: Sharing<Input, Output>, input: Input): Promise<Output> {
    try {
      return (await dispatcher.send(name, input, [...new Set(sharing.paths(input))])) as Output;
    } catch (error) {
      if (!(error instanceof KeepsFailing)) throw error;
      const parts = sharing.divide(input);
      if (parts.length <= 1) return sharing.setAside(input, `it kept failing on the workers (${error.message})`);
      // One bad file must not take its whole batch with it.
      return (await Promise.all(parts.map((part) => share(name, sharing, part)))).flat() as Output;
    }
  }

  return {
    get window(): number {
      return Math.min(WINDOW.most, Math.max(WINDOW.least, roster.threads * WINDOW.perThread));
    },
    run: <Input, Output>(job: Job<Input, Output>, input: Input): Promise<Output> =>
      job.sharing ? share(job.name, job.sharing, input) : local.run(job, input),
    async close(): Promise<void> {
      task.signal?.removeEventListener("abort", abort);
      await Promise.all([dispatcher.close(), local.close()]);
    },
  };
}
