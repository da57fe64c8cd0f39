import { UsageError } from "../../basics/errors.ts";
import type { Task } from "../../basics/task.ts";
import { ANY_ADDRESS } from "../../catalogue/catalogue-sources.ts";
import { grantAccess } from "../../content/remote/access.ts";
import { formatOf } from "../../formats/read-documents.ts";
import type { Project } from "../../project/project.ts";
import { hasArchiveName, INSIDE, isWebLocation, nameOf } from "../../sources/location.ts";
import { peek } from "../../sources/open-file.ts";
import { forgetFailures } from "../../sources/remote/pace.ts";
import { isPrivateHost } from "../../sources/remote/private-address.ts";
import { withWeb } from "../../sources/remote/web.ts";
import { listFiles } from "../../sources/walk.ts";
import { type ImportOptions, type ImportSummary, importSources, locationsOf } from "../import-sources.ts";
import { importAddress } from "./import-address.ts";

export interface RemoteOptions {
  /** Lets local IIIF manifests, METS files and service replies fetch the texts and scans that they link to. */
  download?: boolean;
  /** Hosts in a private network that documents may link to, besides those of the addresses given. */
  allowHosts?: readonly string[];
  /** The most that each host is sent. The project remembers it. */
  requestsPerMinute?: number;
  /** Fetches again even the items that are already imported. */
  refresh?: boolean;
}

/** Imports local sources, then addresses. Catalogues come before the items that they describe. */
export async function importWithRemote(
  project: Project,
  sources: readonly string[],
  options: ImportOptions,
  task: Task,
): Promise<ImportSummary> {
  const [addresses, catalogues] = [sources, options.catalogues ?? []].map((all) =>
    all.filter(isWebLocation).map(parsed),
  );
  const named = [...addresses, ...catalogues];
  const arePrivate = await Promise.all(named.map(isPrivateHost));
  const allowed = (options.allowHosts ?? []).map((host) => parsed(isWebLocation(host) ? host : `http://${host}`));
  const privateHosts = [...named.filter((_, at) => arePrivate[at]), ...allowed].map(({ host }) => host);
  const access = grantAccess(project, { privateHosts, rate: options.requestsPerMinute });
  const isLocal = (source: string): boolean => !isWebLocation(source);
  if (options.download) await allowDownloads(project, sources.filter(isLocal), options.refresh ?? false);

  return withWeb(
    access,
    async (web) => {
      forgetFailures(web.cache);
      if (options.refresh) web.cache.run("DELETE FROM replies");
      const local = { ...options, catalogues: options.catalogues?.filter(isLocal), download: false };
      const alsoDescribed = addresses.length > 0 ? [ANY_ADDRESS] : [];
      const summary = await importSources(project, sources.filter(isLocal), { ...local, alsoDescribed }, task);
      const described = [...locationsOf(project, sources.filter(isLocal)), ...alsoDescribed];
      for (const url of [...catalogues, ...addresses]) {
        const role = catalogues.includes(url) ? "catalogue" : "source";
        const more = await importAddress(
          project,
          url.href,
          { ...options, web, role, sources: role === "catalogue" ? described : [] },
          task,
        );
        for (const count of ["read", "unchanged", "newItems"] as const) summary[count] += more[count];
        summary.skipped = summary.skipped.concat(more.skipped);
      }
      return summary;
    },
    task,
  );
}

function parsed(address: string): URL {
  if (!URL.canParse(address))
    throw new UsageError(`${address} is no web address. Copy it from the browser, in quotes.`);
  const url = new URL(address);
  if (url.username || url.password) {
    throw new UsageError(`Addresses are stored and exported, so give the one at ${url.host} without its password.`);
  }
  url.hash = "";
  return url;
}

/** Marks the files that can link to the web, so that they are read again, now with their links. */
async function allowDownloads(project: Project, sources: readonly string[], again: boolean): Promise<void> {
  const linking: string[] = [];
  for (const { location, problem } of listFiles(locationsOf(project, sources))) {
    const head = problem ? undefined : await peek(location);
    if (!head?.length) continue;
    if (hasArchiveName(location) || ["JSON", "METS", "DIDL"].includes(formatOf(head, nameOf(location)).name))
      linking.push(location);
  }
  const { database } = project;
  database.transaction(() => {
    for (const location of linking) {
      if (!again && database.value("SELECT downloads FROM files WHERE location = ?", location)) continue;
      database.run(
        "INSERT INTO files (location, downloads) VALUES (?, 1) ON CONFLICT DO UPDATE SET downloads = 1, size = NULL",
        location,
      );
      database.run(
        "UPDATE files SET size = NULL WHERE location > ?1 AND location < ?1 || char(1114111)",
        location + INSIDE,
      );
    }
  });
}
