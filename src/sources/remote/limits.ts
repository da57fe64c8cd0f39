import type { WebAccess } from "./access.ts";

/** At most so many requests start in any span of that many milliseconds. */
export interface RateLimit {
  /** What the requests are counted under. */
  name: string;
  requests: number;
  ms: number;
  /** For how many milliseconds the service shuts out one who is too quick, the first time and the second. */
  blocks?: readonly number[];
}

const DEFAULT_RATE = 300;
/** loc.gov blocks for up to an hour above 20 JSON requests a minute, or 10 in ten seconds. */
const LOC_JSON = { requests: 10, ms: 31_000 };
const LOC_BLOCKS = [5 * 60_000, 60 * 60_000];
const LOC_FILES_RATE = 140;

/** None for a server of the user's own, unless they set a rate. */
export function rateLimitOf(
  url: URL,
  { rate, privateHosts }: Pick<WebAccess, "rate" | "privateHosts">,
): RateLimit | undefined {
  const isLocJson = /^(?:www\.)?loc\.gov$/.test(url.hostname) || url.searchParams.get("fo") === "json";
  if (isLocJson)
    return { name: `${url.host} JSON`, blocks: LOC_BLOCKS, ...(rate && rate < 20 ? perMinute(rate) : LOC_JSON) };
  if (rate === undefined && privateHosts.includes(url.host)) return undefined;
  const isLoc = url.hostname.endsWith(".loc.gov");
  const most = isLoc ? LOC_FILES_RATE : Infinity;
  return { name: url.host, blocks: isLoc ? LOC_BLOCKS : undefined, ...perMinute(Math.min(rate ?? DEFAULT_RATE, most)) };
}

function perMinute(rate: number): Omit<RateLimit, "name"> {
  const requests = Math.ceil(rate / 60);
  return { requests, ms: (60_000 * requests) / rate };
}
