import { createReadStream, mkdtempSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import type { Progress } from "../basics/task.ts";
import { scratchFolder } from "../jobs/scratch.ts";
import { newSecret } from "../labels/guests.ts";
import { refuse } from "./failure.ts";

export interface Download {
  fileName: string;
  mediaType: string;
}

/**
 * Files made for the browser to fetch by a plain link, which cannot carry the visitor's secret. Each link is a secret
 * of its own and works once.
 */
export class Downloads {
  /** How far the file is that each annotator waits for. */
  readonly progress = new Map<string, Progress>();
  readonly #ready = new Map<string, Download>();
  #folder?: string;

  /** Gives `write` a path to fill, and returns the link. */
  async prepare(
    annotator: string,
    write: (path: string, onProgress: (now: Progress) => void) => Promise<Download>,
  ): Promise<string> {
    this.#folder ??= mkdtempSync(join(scratchFolder("downloads"), "for-"));
    const ticket = newSecret();
    const writing = write(join(this.#folder, ticket), (now) => this.progress.set(annotator, now));
    this.#ready.set(ticket, await writing.finally(() => this.progress.delete(annotator)));
    return `/downloads/${ticket}`;
  }

  collect(ticket: string): Response {
    const download = this.#ready.get(ticket);
    if (!download || !this.#folder) refuse(404, "This download has been fetched already. Ask for it again.");
    this.#ready.delete(ticket);
    const path = join(this.#folder, ticket);
    const file = createReadStream(path).once("close", () => rmSync(path, { force: true }));
    const name = encodeURIComponent(download.fileName).replace(/['()*]/g, "_");
    return new Response(Readable.toWeb(file) as ReadableStream, {
      headers: {
        "Content-Type": download.mediaType,
        "Content-Length": String(statSync(path).size),
        "Content-Disposition": `attachment; filename*=UTF-8''${name}`,
      },
    });
  }

  discard(): void {
    if (this.#folder) rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
