import { GleanerError } from "../../basics/errors.ts";

interface Details {
  status?: number;
  body?: Buffer;
  isMissing?: boolean;
  /** How many attempts in all such a fault is worth. Absent if it will not pass. */
  attempts?: number;
  /** How long the server asked to be left alone, in milliseconds. */
  retryAfter?: number;
  /** The host that is unwell, if the fault is not that of one address. */
  ailingHost?: string;
}

/** A failed download. Its message follows the address, as a file's problem follows its name. */
export class WebError extends GleanerError {
  readonly details: Details;
  /** What the web does not have is missing just as a file may be. */
  readonly code?: string;

  constructor(message: string, details: Details = {}) {
    super(message);
    this.details = details;
    if (details.isMissing) this.code = "ENOENT";
  }
}

/** A reply that came whole but makes no sense, as an overloaded server gives. */
export function garbled(cause: string): WebError {
  return new WebError(cause, { attempts: 3 });
}

/** Whether trying later may help. */
export function isPassing(error: unknown): boolean {
  return error instanceof WebError && error.details.attempts !== undefined;
}

export function statusOf(error: unknown): number | undefined {
  return error instanceof WebError ? error.details.status : undefined;
}
