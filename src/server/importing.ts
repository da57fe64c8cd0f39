import type { Progress } from "../basics/task.ts";
import type { ImportOptions, ImportSummary } from "../import/import-sources.ts";
import { failureOf } from "./failure.ts";
import type { ProjectThread } from "./project-thread.ts";

const MOST_NOTICES = 200;

/** An import goes on when the page that began it is closed, and any page can ask how far it is. */
export interface ImportState {
  isRunning: boolean;
  progress?: Progress;
  notices: string[];
  /** Counts the notices that were not kept. */
  moreNotices: number;
  summary?: Omit<ImportSummary, "skipped"> & { skipped: number };
  problem?: string;
}

export interface Importing {
  state: ImportState;
  stop(): void;
}

export function beginImport(thread: ProjectThread, sources: string[], options: ImportOptions): Importing {
  const state: ImportState = { isRunning: true, notices: [], moreNotices: 0 };
  const stop = new AbortController();
  thread
    .run("importCollection", [sources, options], {
      signal: stop.signal,
      onProgress: (progress) => Object.assign(state, { progress }),
      onNotice: (notice) => (state.notices.length < MOST_NOTICES ? state.notices.push(notice) : state.moreNotices++),
    })
    .then(
      (summary) => ({ summary: { ...summary, skipped: summary.skipped.length } }),
      (error) => ({
        problem: stop.signal.aborted ? "Stopped. Import the same folder again to carry on." : failureOf(error).message,
      }),
    )
    .then((ending) => Object.assign(state, ending, { isRunning: false }));
  return { state, stop: () => stop.abort() };
}
