import { availableParallelism } from "node:os";
import { pathToFileURL } from "node:url";
import type { Piscina } from "piscina";
import { type Job, jobPath, type Runner } from "./job.ts";
// Whoever starts threads must clear up after them.
import "./scratch.ts";

const JOBS_PER_THREAD = 4;

/** Runs jobs on worker threads, which start with the first job and never keep the process alive while idle. */
export function threadRunner(threads: number = availableParallelism(), variables: Record<string, string> = {}): Runner {
  let pool: Promise<Piscina> | undefined;
  return {
    window: threads * JOBS_PER_THREAD,
    async run<Input, Output>(job: Job<Input, Output>, input: Input): Promise<Output> {
      pool ??= import("piscina").then(({ Piscina }) => {
        const env = { ...process.env, ...variables } as Record<string, string>;
        // A job's own failure rejects its promise. This is for a thread that answers while the pool is closing.
        return new Piscina({ minThreads: threads, maxThreads: threads, env }).on("error", () => {});
      });
      return (await pool).run(input, { filename: pathToFileURL(jobPath(job.name)).href });
    },
    async close(): Promise<void> {
      const closing = pool;
      pool = undefined;
      await (await closing)?.destroy();
    },
  };
}
