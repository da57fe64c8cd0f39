import { groupBy } from "../basics/collections.ts";
import type { KnownItem } from "../catalogue/content-identity.ts";
import type { PageFingerprint } from "../content/page-fingerprint.ts";
import { pageLikeness } from "../content/page-fingerprint.ts";
import type { CountedDocument } from "../content/read-files.job.ts";
import type { StoredPage } from "../content/stored-pages.ts";
import type { PageImage } from "../formats/format.ts";
import { isWebLocation } from "../sources/location.ts";

/** What is already known of a document and the item that it may be a version of. */
export interface PageEvidence {
  isIdentical: boolean;
  hasSameText: boolean;
  /** Of the document's pages, by number. Needed only where `lacksFingerprints` says so. */
  fingerprints?: ReadonlyMap<number, PageFingerprint>;
}

export interface PageMatch {
  /** The number that each stored page has in the document. */
  numbers: Map<StoredPage, number>;
  /** How many of them were recognised by their scan's file, and how many by their fingerprint. */
  byFile: number;
  byFingerprint: number;
  /** The document's pages that must be looked at before every labelled page can be found. */
  lacksFingerprints: number[];
}

/** Each is the same for two pages only if they show one scan. The surest comes first. */
const SCAN_KEYS: ((image: PageImage) => string | undefined)[] = [
  ({ location, frame, version, changed }) =>
    changed !== undefined || isWebLocation(location) ? `${location} ${frame ?? 0} ${version} ${changed}` : undefined,
  ({ canvas }) => canvas?.id,
  // Size and age stay with a file that is renamed.
  ({ version, frame }) => version && `${version} ${frame ?? 0}`,
];

/** Finds each of an item's stored pages in a new reading of it. A page's number alone is the weakest evidence. */
export function matchPages(
  item: Pick<KnownItem, "pages">,
  stored: readonly StoredPage[],
  document: Pick<CountedDocument, "pages" | "shapedPages">,
  { isIdentical, hasSameText, fingerprints }: PageEvidence,
): PageMatch {
  const numbers = new Map<StoredPage, number>();
  const taken = new Set<number>();
  const imageAt = new Map(document.shapedPages.map(({ number, image }) => [number, image]));
  const open = (): StoredPage[] => stored.filter((page) => !numbers.has(page));
  const pair = (page: StoredPage, number: number): void => {
    if (taken.has(number) || numbers.has(page) || number > document.pages) return;
    numbers.set(page, number);
    taken.add(number);
  };
  const keepNumberIf = (isInPlace: (page: StoredPage, now: PageImage | undefined) => boolean): void => {
    for (const page of open()) if (!page.isLost && isInPlace(page, imageAt.get(page.number))) pair(page, page.number);
  };

  for (const keyOf of SCAN_KEYS) {
    const left = document.shapedPages.filter(({ number }) => !taken.has(number));
    const fresh = groupBy(left, ({ image }) => image && keyOf(image));
    for (const [key, [page, ...others]] of groupBy(open(), ({ image }) => image && keyOf(image))) {
      const found = (key && fresh.get(key)) || [];
      if (others.length === 0 && found.length === 1) pair(page, found[0].number);
    }
  }
  // Scans in an archive, after a relocation, or from format 1 have no `changed`.
  keepNumberIf(
    ({ image }, now) =>
      !!image?.version &&
      image.changed === undefined &&
      image.version === now?.version &&
      image.location === now.location,
  );
  const byFile = numbers.size;
  keepNumberIf(({ image }, now) => isIdentical && image?.version === undefined && now?.version === undefined);
  // A manifest may have given the scans to a text that has none.
  const hasNoScans = document.shapedPages.every(({ image }) => !image);
  for (const page of open()) {
    if (hasNoScans && isWebLocation(page.image?.location ?? "")) numbers.set(page, page.number);
  }

  const sought = open().filter(({ fingerprint }) => fingerprint);
  const left = Array.from({ length: document.pages }, (_, at) => at + 1).filter((number) => !taken.has(number));
  const before = numbers.size;
  for (const { page, number } of likeliestPairs(sought, left, fingerprints)) pair(page, number);
  const byFingerprint = numbers.size - before;

  const hasKeptOrder =
    (item.pages ?? document.pages) === document.pages && [...numbers].every(([page, number]) => page.number === number);
  keepNumberIf(({ key, fingerprint }) => !(key && fingerprint?.size) && hasKeptOrder && (hasSameText || isIdentical));
  return { numbers, byFile, byFingerprint, lacksFingerprints: sought.length > 0 && !fingerprints ? left : [] };
}

/** Among pages that look alike, such as blank ones, the nearest comes first. */
export function likeliestPairs<Page extends Pick<StoredPage, "number" | "fingerprint">>(
  sought: readonly Page[],
  numbers: readonly number[],
  fingerprints: ReadonlyMap<number, PageFingerprint> = new Map(),
): { page: Page; number: number }[] {
  return sought
    .flatMap((page) =>
      numbers.flatMap((number) => {
        const found = fingerprints.get(number);
        const likeness = found && page.fingerprint ? pageLikeness(page.fingerprint, found) : 0;
        return likeness > 0 ? { page, number, likeness, distance: Math.abs(page.number - number) } : [];
      }),
    )
    .sort((one, other) => other.likeness - one.likeness || one.distance - other.distance);
}
