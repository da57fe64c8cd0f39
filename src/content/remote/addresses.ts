import { unescape as unescapeLink } from "node:querystring";
import { GleanerError } from "../../basics/errors.ts";

const ARCHIVE_HOST = /^(?:www\.)?archive\.org$/;
const LOC_HOST = /^(?:www\.)?loc\.gov$/;
const SCRAPE = "/services/search/v1/scrape";
const ARCHIVE_FIELDS = "identifier,title,creator,date,year,language,subject,publisher,volume,mediatype";

/**
 * The addresses at which a program may find what a user's address shows, to be tried in turn. On other hosts than a
 * service's own, such as a mirror, its paths are only a guess for when the address itself gives nothing.
 */
export function startingAddresses(named: URL): string[] {
  const isArchive = ARCHIVE_HOST.test(named.hostname);
  const isLoc = LOC_HOST.test(named.hostname) || named.searchParams.get("fo") === "json";
  if (isArchive) return [archiveAddress(named) ?? named.href];
  if (isLoc) return [/\.\w{3,4}$/.test(named.pathname) ? named.href : locAddress(named)];
  if (named.searchParams.has("verb") || named.searchParams.has("metadataPrefix")) return [oaiAddress(named)];
  if (named.pathname.endsWith("/advancedsearch.php")) return [archiveSearch(named, []), named.href];
  const guesses = [
    /oai/i.test(named.href) && oaiAddress(named),
    /^\/(?:details\/|search(?:\.php)?$)/.test(named.pathname) && archiveAddress(named),
    /^\/(?:item|resource|collections|search|books|newspapers)\//.test(named.pathname) && locAddress(named),
  ];
  return [named.href, ...guesses.filter((guess) => typeof guess === "string")];
}

export function withQuery(address: URL | string, query: Record<string, string>): string {
  const url = new URL(address);
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  return url.href;
}

/** The first page of the records that an OAI-PMH address is about. */
export function oaiAddress(named: URL): string {
  const { searchParams: query } = named;
  if (query.get("verb") === "GetRecord" || query.has("resumptionToken")) return named.href;
  return withQuery(named, { verb: "ListRecords", metadataPrefix: query.get("metadataPrefix") ?? "oai_dc" });
}

/** A request to the same repository with none of the last one's arguments, since a token must be sent alone. */
export function oaiRequest(address: string, query: Record<string, string>): string {
  const url = new URL(address);
  for (const name of ["metadataPrefix", "set", "from", "until", "identifier", "resumptionToken"]) {
    url.searchParams.delete(name);
  }
  // Some repositories do not take + for a blank.
  return withQuery(url, query).replace(/\?.*/, (search) => search.replaceAll("+", "%20"));
}

function archiveAddress(named: URL): string | undefined {
  const [, id] =
    /^\/(?:details|stream)\/([^/]+)/.exec(named.pathname) ??
    /^\/(?:download|metadata)\/([^/]+)\/?$/.exec(named.pathname) ??
    [];
  if (id) return archiveItem(named.href, unescapeLink(id));
  const isSearch =
    /^\/(?:search|search\.php|advancedsearch\.php)\/?$/.test(named.pathname) || named.pathname === SCRAPE;
  return isSearch ? archiveSearch(named, []) : undefined;
}

export function archiveItem(from: string, id: string): string {
  return new URL(`/metadata/${encodeURIComponent(id)}`, apiOrigin(from)).href;
}

/** The scrape API's address for the query and facets of a search page. Only that API reaches past 10,000 results. */
export function archiveSearch(named: URL, conditions: string[]): string {
  const { searchParams: query } = named;
  if (query.get("sin")) {
    throw new GleanerError("the Internet Archive offers programs only its search of metadata; search that instead");
  }
  const facets = [...query].filter(([name]) => /^and\[\d*\]$/.test(name)).map(([, facet]) => facet);
  const kinds = new Set(facets.map((facet) => facet.split(":", 1)[0]));
  // Ticking two years on the page means either of them.
  const choices = [...kinds].map((kind) => facets.filter((facet) => facet.split(":", 1)[0] === kind).join(" OR "));
  const terms = [...conditions, query.get("query") ?? query.get("q") ?? "", ...choices].filter(Boolean);
  const without = [...query].filter(([name]) => /^not\[\d*\]$/.test(name)).map(([, facet]) => ` AND NOT (${facet})`);
  if (terms.length === 0) throw new GleanerError("it searches for nothing; copy the address of a page of results");
  const q =
    (terms.length === 1 && without.length === 0 ? terms[0] : terms.map((term) => `(${term})`).join(" AND ")) +
    without.join("");
  // With a `count`, the service ignores the cursor and sends its first page again.
  return withQuery(new URL(SCRAPE, apiOrigin(named.href)), { q, fields: ARCHIVE_FIELDS });
}

function locAddress(named: URL): string {
  const url = new URL(named.pathname + named.search, apiOrigin(named.href));
  if (isLocItem(url)) return locItem(url.href, url.href);
  // Requests are rationed, so each asks for many results, and for no facets.
  const ample =
    LOC_HOST.test(url.hostname) && !url.searchParams.has("sp") ? { c: "100", at: "results,pagination" } : {};
  return withQuery(url, { ...ample, fo: "json" } as Record<string, string>);
}

export function isLocItem({ pathname }: URL): boolean {
  return /^\/(?:item|resource)\/./.test(pathname);
}

/** The whole item's JSON, even for a link to one page of it. An issue's /resource/ gives one page, and its /item/ lists all. */
export function locItem(link: string, from: string): string {
  const { origin, pathname } = new URL(onSameService(link, from));
  return `${origin}${pathname.replace(/^\/resource(?=\/[^/]+\/\d{4}-\d\d-\d\d\/ed-\d)/, "/item").replace(/\/?$/, "/")}?fo=json`;
}

/** loc.gov links to itself by http, which costs a second request, and a mirror's replies still name loc.gov. */
export function onSameService(link: string, from: string): string {
  const url = new URL(link, from);
  return LOC_HOST.test(url.hostname) ? new URL(from).origin + url.pathname + url.search : url.href;
}

function apiOrigin(address: string): string {
  const { hostname, origin } = new URL(address);
  return ARCHIVE_HOST.test(hostname) ? "https://archive.org" : LOC_HOST.test(hostname) ? "https://www.loc.gov" : origin;
}
