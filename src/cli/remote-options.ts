import type { Option } from "commander";
import type { RemoteOptions } from "../catalogue/remote/import-remote.ts";
import { option, repeatable, wholeNumber } from "./options.ts";

export type RemoteFlags = Omit<RemoteOptions, "allowHosts"> & { allowHost?: string[] };

/** For commands that read sources. `addCommand` turns --redis into a runner. */
export function remoteOptions(): Option[] {
  return [
    option("--download", "let local IIIF and METS files fetch the texts and scans that they link to"),
    repeatable("--allow-host <host>", "let documents link to this HOST[:PORT] in a private network"),
    option(
      "--requests-per-minute <n>",
      "the most for each host (default: 300, or the service's limit)",
      wholeNumber(1),
    ),
    option("--refresh", "fetch again the remote items that are already imported"),
    option("--redis <url>", "spread the work over the workers of this Redis or Valkey server"),
    option("--wait <seconds>", "with --redis, how long to wait for a server or worker (default: 30)", wholeNumber(1)),
  ];
}

export function remoteOptionsFrom({ download, allowHost, requestsPerMinute, refresh }: RemoteFlags): RemoteOptions {
  return { download, allowHosts: allowHost, requestsPerMinute, refresh };
}
