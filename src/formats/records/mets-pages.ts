import type { Page } from "../format.ts";
import { child, children, descendants, type Element } from "../xml/tree.ts";
import { type MetsFile, rankedLinks } from "./mets-files.ts";

/** The pages of the physical map, or failing that of whichever map leads to files. */
export function metsPages(maps: Element[], files: Map<string, MetsFile>): Page[] {
  const rank = (map: Element): number => Number(isOfKind(map, /logical/i)) - Number(isOfKind(map, /physical/i));
  for (const map of maps.toSorted((one, other) => rank(one) - rank(other))) {
    const seen = new Set<string>();
    const pages = inOrder(pageDivisions(map)).flatMap((division) => {
      const linked = fileIdsOf(division).flatMap((id) => files.get(id) ?? []);
      const links = rankedLinks(linked);
      // Without a physical map there are only passages, many of which point into the same page's files.
      const identity = JSON.stringify(links);
      const isPage = (isTypedPage(division) && rank(map) <= 0) || (linked.length > 0 && !seen.has(identity));
      seen.add(identity);
      return isPage
        ? { division, page: { text: "", links }, isWhole: linked.every(({ hints }) => /[/.]pdf\b/.test(hints)) }
        : [];
    });
    const someAreTyped = pages.some(({ division }) => isTypedPage(division));
    const kept = pages.filter(({ division, isWhole }) => !someAreTyped || isTypedPage(division) || !isWhole);
    if (kept.length > 0) return kept.map(({ page }) => page);
  }
  return [];
}

export function isOfKind({ attributes }: Element, kind: RegExp): boolean {
  return kind.test(`${attributes.TYPE} ${attributes.LABEL}`);
}

function isTypedPage({ attributes }: Element): boolean {
  return /(?:page|seite)$/i.test(attributes.TYPE ?? "");
}

/** Covers and plates have types of their own, so an innermost division that holds files counts too. */
function pageDivisions(parent: Element): Element[] {
  return children(parent, "div").flatMap((division) => {
    const inner = children(division, "div");
    const isPage = isTypedPage(division) ? !inner.some(isTypedPage) : inner.length === 0 && child(division, "fptr");
    return isPage ? [division] : pageDivisions(division);
  });
}

function inOrder(divisions: Element[]): Element[] {
  const orderOf = ({ attributes }: Element): number => Number(attributes.ORDER);
  const orders = divisions.map(orderOf);
  // Numbering that starts again in each section is no order of the whole.
  if (orders.some(Number.isNaN) || new Set(orders).size < orders.length) return divisions;
  return divisions.sort((one, other) => orderOf(one) - orderOf(other));
}

function fileIdsOf(division: Element): string[] {
  const pointers = descendants(division, "fptr").flatMap((pointer) => [pointer, ...descendants(pointer, "area")]);
  return [...new Set(pointers.map(({ attributes }) => attributes.FILEID))];
}
