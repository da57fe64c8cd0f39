import type { WebAccess } from "./access.ts";

/** At most so many requests start in any span of that many milliseconds. */
export interface RateLimit {
  /** What the requests are counted under. */
  name: string;
  requests: number;
  ms: number;
}

const DEFAULT_RATE = 300;
/** loc.gov blocks for up to an hour above 20 JSON requests a minute, or 10 in ten seconds. */
const LOC_JSON = { requests: 10, ms: 31_000 };
const LOC_FILES_RATE = 140;

/** None for a server of the user's own, unless they set a rate. */
export function rateLimitOf(
  url: URL,
  { rate, privateHosts }: Pick<WebAccess, "rate" | "privateHosts">,
): RateLimit | undefined {
  const isLocJson = /^(?:www\.)?loc\.gov$/.test(url.hostname) || url.searchParams.get("fo") === "json";
  if (isLocJson) return { name: `${url.host} JSON`, ...(rate && rate < 20 ? perMinute(rate) : LOC_JSON) };
  if (rate === undefined && privateHosts.includes(url.host)) return undefined;
  const most = url.hostname.endsWith(".loc.gov") ? LOC_FILES_RATE : Infinity;
  return { name: url.host, ...perMinute(Math.min(rate ?? DEFAULT_RATE, most)) };
}

function perMinute(rate: number): Omit<RateLimit, "name"> {
  const requests = Math.ceil(rate / 60);
  return { requests, ms: (60_000 * requests) / rate };
}
