import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { GleanerError, messageOf } from "../basics/errors.ts";
import type { Task } from "../basics/task.ts";
import { stratumSql } from "../catalogue/columns.ts";
import { filterCondition } from "../catalogue/filter.ts";
import { genreNamed, listGenres } from "../labels/genres.ts";
import { newSecret } from "../labels/guests.ts";
import type { Project } from "../project/project.ts";
import { prepareToRead } from "../review/book.ts";
import type { LiveRankingOptions } from "../review/live-ranking.ts";
import type { Sharing } from "./address.ts";
import { EVERY_NETWORK, LOOPBACK, lastAddress, rememberAddress, sharingAt } from "./address.ts";
import { workbenchApp } from "./app.ts";
import type { Reach } from "./workbench.ts";
import { Workbench } from "./workbench.ts";

export interface ServeOptions extends LiveRankingOptions {
  /** The genre that the address opens; by default the first. */
  genre?: string;
  /** By default the port that the project had last time. 0 takes any that is free. */
  port?: number;
  /** Lets guests in: on every network, at one name or address of this machine, or through the proxy at https://NAME. */
  share?: boolean | string;
  /** Makes the owner's earlier address stop working. */
  newSecret?: boolean;
  threads?: number;
}

export interface RunningWorkbench {
  /** The owner's, with its secret. */
  address: string;
  /** Where guests reach it, each with a secret of their own. */
  sharedAt: string[];
  close(): Promise<void>;
}

const USUAL_PORT = 4817;
/** After the first screen, and before anyone has typed a search. */
const SEARCH_AHEAD_MS = 2000;
const BACKUP_MS = { first: 5000, further: 60_000 };

async function listen(server: Server, port: number, host: string): Promise<boolean> {
  try {
    await once(server.listen(port, host), "listening");
    return true;
  } catch (error) {
    if (["EADDRINUSE", "EACCES"].includes((error as NodeJS.ErrnoException).code ?? "")) return false;
    throw error;
  }
}

/** Starts the review workbench, which runs until it is closed or the task is aborted. The project then stays open. */
export async function serveWorkbench(
  project: Project,
  options: ServeOptions = {},
  task: Task = {},
): Promise<RunningWorkbench> {
  const { share, threads, model, recipe, by, seed, language, year, where } = options;
  // A mistyped column or filter is refused now, and not by every screen.
  stratumSql(project, by);
  filterCondition(project, options);
  const genre = options.genre === undefined ? listGenres(project).at(0) : genreNamed(project, options.genre);
  const last = lastAddress(project);
  const sharing = share ? await sharingAt(share, task) : undefined;
  const server = createServer();
  const host = sharing?.hosts.includes(EVERY_NETWORK) ? EVERY_NETWORK : LOOPBACK;
  const wanted = options.port ?? last?.port ?? USUAL_PORT;
  if (!(await listen(server, wanted, host))) {
    if (options.port !== undefined)
      throw new GleanerError(`Port ${wanted} is taken or not allowed. Choose another with --port.`);
    if (last) task.onNotice?.(`Port ${wanted} is taken, perhaps by this project's workbench, so this one has another.`);
    await listen(server, 0, host);
  }
  const { port } = server.address() as AddressInfo;
  const secret = (!options.newSecret && last?.secret) || newSecret();
  rememberAddress(project, { port, secret });
  const servers = new Map([[host, server]]);
  async function letGuestsIn({ hosts, names, origin }: Sharing): Promise<void> {
    for (const further of hosts.filter((one) => !servers.has(one) && !servers.has(EVERY_NETWORK))) {
      const added = createServer(respond);
      if (!(await listen(added, port, further))) throw new GleanerError(`Port ${port} is taken at ${further}.`);
      servers.set(further, added);
    }
    reach.names.push(...names);
    reach.sharedAt = origin ? [origin] : names.map((name) => `http://${name}:${port}`);
  }
  const reach: Reach = {
    secret,
    sharedAt: [],
    names: [LOOPBACK, "localhost"],
    share: async (where) => letGuestsIn(await sharingAt(where, task)),
  };
  const workbench = new Workbench(project, reach, { threads, model, recipe, by, seed, language, year, where });
  const respond = getRequestListener(workbenchApp(workbench).fetch, { overrideGlobalObjects: false });
  server.on("request", respond);
  if (sharing) {
    await letGuestsIn(sharing).catch((error) => {
      server.close();
      throw error;
    });
  }
  // The first ranking is under way while the browser opens.
  if (genre) workbench.retrain(genre);
  if (genre) prepareToRead(project);
  const backUp = (): Promise<void> =>
    workbench.longWork
      .run("backUp", [])
      .catch((error) => task.onNotice?.(`No backup could be made. ${messageOf(error)}`));
  const searchAhead = (): Promise<void> => workbench.prepareSearch(genre?.patterns).catch(() => {});
  const timers = [
    setTimeout(searchAhead, SEARCH_AHEAD_MS),
    setTimeout(backUp, BACKUP_MS.first),
    setInterval(backUp, BACKUP_MS.further),
  ];
  async function close(): Promise<void> {
    for (const timer of timers) clearTimeout(timer);
    task.signal?.removeEventListener("abort", close);
    const closed = [...servers.values()].map((one) => once(one.close(), "close"));
    for (const one of servers.values()) one.closeAllConnections();
    await Promise.all([...closed, workbench.close()]);
  }
  task.signal?.addEventListener("abort", close);
  const query = new URLSearchParams({ ...(options.genre && { genre: genre?.name }), key: secret });
  return { address: `http://${LOOPBACK}:${port}/?${query}`, sharedAt: reach.sharedAt, close };
}
