import { GleanerError, messageOf } from "../../basics/errors.ts";
import type { Task } from "../../basics/task.ts";
import { counted } from "../../basics/wording.ts";
import { startingAddresses } from "../../content/remote/addresses.ts";
import { type Entry, Expired, type ListPage, listPage } from "../../content/remote/list-page.ts";
import { WebPage } from "../../content/remote/reply.ts";
import type { ColumnNames } from "../../formats/table/catalogue-columns.ts";
import type { Web } from "../../sources/remote/web.ts";
import { isPassing, statusOf, WebError } from "../../sources/remote/web-error.ts";

export interface Walk {
  web: Web;
  columns?: ColumnNames;
  describesOnly?: boolean;
  /** Pages that were fetched since then are taken from the cache, so that a stopped walk carries on. */
  since: number;
  /** Told when the walk has to begin again. */
  onRestart(since: number): void;
  /** Receives why a part of the collection is missing. The rest goes on. */
  onFault(cause: string, isPassing: boolean): void;
}

const LIMITS = { pages: 200_000, barrenPagesInARow: 1000, fruitlessRestarts: 2, locResults: 100_000 };

/** Every entry of the collection at an address, each once, through all its pages and inner collections. */
export async function* entriesAt(address: string, walk: Walk, task: Task): AsyncGenerator<Entry> {
  const given = new Set<string>();
  for (let [since, fruitless] = [walk.since, 0]; ; ) {
    const before = given.size;
    try {
      for await (const { entries, total } of pagesAt(new URL(address), { ...walk, since }, task)) {
        const keyOf = ({ address, record }: Entry): string => address ?? record.id ?? JSON.stringify(record);
        const fresh = entries.filter((entry) => !given.has(keyOf(entry)));
        for (const entry of fresh) given.add(keyOf(entry));
        yield* fresh;
        task.onProgress?.({
          step: "Listing the collection",
          done: given.size,
          total: total && Math.max(total, given.size),
        });
      }
      return;
    } catch (error) {
      if (!(error instanceof Expired)) throw error;
      fruitless = given.size > before ? 0 : fruitless + 1;
      if (fruitless > LIMITS.fruitlessRestarts) {
        return walk.onFault(`${error.message} again and again; import it in parts, such as by set or year`, false);
      }
      task.onNotice?.(`Listing ${address} from its start again, since ${error.message}.`);
      since = Date.now() + 1;
      walk.onRestart(since);
    }
  }
}

async function* pagesAt(named: URL, walk: Walk, task: Task): AsyncGenerator<ListPage> {
  const visited = new Set<string>();
  const waiting: string[] = [];
  let listed = 0;
  let total = undefined as number | undefined;
  let barren = 0;
  const read = (address: string): Promise<ListPage> => {
    visited.add(address);
    return fetchPage(address, walk, named, (total ?? 0) - listed);
  };
  for (let address: string | undefined = named.href; address !== undefined; address = waiting.pop()) {
    task.signal?.throwIfAborted();
    let page: ListPage;
    try {
      page = await (visited.size === 0 ? firstThatAnswers(startingAddresses(named), read) : read(address));
    } catch (error) {
      if (error instanceof Expired || !(error instanceof GleanerError)) throw error;
      walk.onFault(address === named.href ? messageOf(error) : `${address}: ${messageOf(error)}`, isPassing(error));
      continue;
    }
    total ??= page.total;
    listed += page.entries.length;
    barren = page.entries.length > 0 ? 0 : barren + 1;
    yield { ...page, total };
    const further = page.further.filter((next) => !visited.has(next));
    if (further.length < page.further.length && !page.isNested) {
      walk.onFault(`its pages run in a circle after ${counted(listed, "entry", "entries")}`, false);
    }
    if (page.isCounted && page.further.length === 0 && listed < (total ?? 0)) {
      walk.onFault(
        `its list ended after ${listed} of ${counted(total ?? 0, "entry", "entries")}; run the command again`,
        false,
      );
    }
    for (const next of further.reverse()) {
      visited.add(next);
      waiting.push(next);
    }
    if (visited.size > LIMITS.pages || barren > LIMITS.barrenPagesInARow) {
      return walk.onFault("its list does not end; import it in parts", false);
    }
    const isLoc = further.some((next) => next.includes("fo=json"));
    if (isLoc && listed >= LIMITS.locResults && (total ?? 0) > listed) {
      return walk.onFault("loc.gov lists only the first 100,000 results; import the rest by ranges of dates", false);
    }
  }
}

async function fetchPage(
  address: string,
  { web, since, columns, describesOnly }: Walk,
  named: URL,
  owed: number,
): Promise<ListPage> {
  const listing = { named, columns, describesOnly, owed };
  try {
    return await web.read(address, (reply) => listPage(reply, address, listing), since);
  } catch (error) {
    // Both OAI-PMH and the Internet Archive may give their own errors with an HTTP error's status.
    const { body, status = 0 } = error instanceof WebError ? error.details : {};
    if (status < 400 || status >= 500 || status === 429) throw error;
    if (body?.includes("<OAI-PMH")) return listPage({ bytes: body, address }, address, listing);
    if (/[?&](?:cursor|resumptionToken)=/.test(address)) throw new Expired("the server forgot its place in the list");
    throw error;
  }
}

async function firstThatAnswers(addresses: string[], read: (address: string) => Promise<ListPage>): Promise<ListPage> {
  let fault: unknown;
  for (const address of addresses) {
    try {
      return await read(address);
    } catch (error) {
      if (!(error instanceof WebPage) && ![400, 404].includes(statusOf(error) ?? 0)) throw error;
      fault ??= error;
    }
  }
  throw fault;
}
