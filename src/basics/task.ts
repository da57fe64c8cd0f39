export interface Progress {
  /** What is being done, such as "Reading files". */
  step: string;
  done: number;
  /** Absent while the amount of work is unknown. */
  total?: number;
}

/** How a caller watches and stops long work. */
export interface Task {
  onProgress?: (progress: Progress) => void;
  /** Receives what the user should know but that is no result, such as a skipped file. */
  onNotice?: (message: string) => void;
  signal?: AbortSignal;
}
