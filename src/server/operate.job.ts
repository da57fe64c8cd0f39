import type { MessagePort } from "node:worker_threads";
import type { Progress } from "../basics/task.ts";
import { openProject } from "../project/open.ts";
import type { Project } from "../project/project.ts";
import { type Failure, failureOf } from "./failure.ts";
import { type Operations, operationsOn } from "./operations.ts";

export interface Order {
  folder: string;
  threads?: number;
  name: keyof Operations;
  args: unknown[];
  /** Progress and notices go out through it. Any message that comes in stops the work. */
  port: MessagePort;
}

export type News = { progress: Progress } | { notice: string };

let project: Project | undefined;

/** Runs one operation on this thread's own connection to the project, which stays open between them. */
export default async function operate({
  folder,
  threads,
  name,
  args,
  port,
}: Order): Promise<{ result: unknown } | Failure> {
  const stop = new AbortController();
  port.once("message", () => stop.abort());
  try {
    project ??= openProject(folder, { threads });
    const operations = operationsOn(project, {
      signal: stop.signal,
      onProgress: (progress) => port.postMessage({ progress }),
      onNotice: (notice) => port.postMessage({ notice }),
    });
    return { result: await (operations[name] as (...given: unknown[]) => unknown)(...args) };
  } catch (error) {
    return failureOf(error);
  }
}
