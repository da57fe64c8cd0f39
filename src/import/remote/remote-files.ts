import { GleanerError, messageOf } from "../../basics/errors.ts";
import type { Task } from "../../basics/task.ts";
import { grantAccess } from "../../content/remote/access.ts";
import { openReply } from "../../content/remote/reply.ts";
import type { Project } from "../../project/project.ts";
import { withWeb } from "../../sources/remote/web.ts";
import { isPassing } from "../../sources/remote/web-error.ts";
import type { SourceFile } from "../../sources/walk.ts";

/** An item's true size is known only once it is read. This much makes each a job of its own. */
const NOMINAL_BYTES = 4_000_000;

export function remoteFile(location: string, stamp = 0): SourceFile {
  return { location, size: NOMINAL_BYTES, modified: stamp };
}

/** Addresses that must be read again. Without a network each would lose its text, so each host is tried first. */
export async function reachableFiles(
  project: Project,
  addresses: readonly string[],
  task: Task,
): Promise<SourceFile[]> {
  const onePerHost = new Map(addresses.map((address) => [new URL(address).host, address]));
  await withWeb(
    grantAccess(project, { privateHosts: [] }),
    async (web) => {
      for (const address of onePerHost.values()) {
        await web.read(address, openReply).catch((error) => {
          if (isPassing(error))
            throw new GleanerError(`The cache must be remade from ${address}, but ${messageOf(error)}.`);
        });
      }
    },
    task,
  );
  return addresses.map((address) => remoteFile(address));
}
