/** The permission to download. Without it, no web location is opened. It can be sent to a job. */
export interface WebAccess {
  /** The folder in which replies are kept. */
  cache: string;
  /** The hosts in a private network that the user named, each with its port unless that is the default. */
  privateHosts: readonly string[];
  /** Requests a minute to each host, in place of the default. */
  rate?: number;
  /** Descriptions of items that were fetched before this time are fetched again. */
  since?: number;
}

/** Names another folder for the replies. A worker sets it, since only the coordinator may write the project. */
export const CACHE_VARIABLE = "GLEANER_DOWNLOADS";
