import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { GleanerError } from "../basics/errors.ts";
import { explain } from "../basics/explain.ts";
import { inBrowserWords } from "./browser-wording.ts";

/** Below 500 the request itself was at fault. From 500 on, the same request may succeed later. */
export interface Failure {
  status: ContentfulStatusCode;
  message: string;
}

export function failureOf(error: unknown): Failure {
  if (error instanceof HTTPException) return { status: error.status, message: error.message };
  return { status: error instanceof GleanerError ? 400 : 500, message: inBrowserWords(explain(error)) };
}

export function refuse(status: Failure["status"], message: string): never {
  throw new HTTPException(status, { message });
}
