import { idOfFile } from "../../catalogue/names.ts";
import type { Document, Page, PageImage } from "../../formats/format.ts";
import { folderOf, isWebLocation, nameOf } from "../../sources/location.ts";
import { namingFolder } from "./book-folders.ts";
import { linkedFile } from "./linked-files.ts";
import { asNewspaperIssue } from "./newspaper-issue.ts";
import { ownPages, type ReadOptions, readPageFile } from "./page-file.ts";

/** Fills a METS or DIDL file's pages from whichever of the files that it lists are there. */
export async function assembleMets(document: Document, location: string, options: ReadOptions): Promise<Document> {
  const listed = document.pages ?? [];
  // Where several pages link to one file, each has the next of that file's pages.
  const uses = new Map<string, number>();
  const frames = listed.map(({ links }) => {
    const addresses = [...new Set([...(links?.texts ?? []), ...(links?.images ?? [])])];
    for (const address of addresses) uses.set(address, (uses.get(address) ?? 0) + 1);
    return new Map(addresses.map((address) => [address, (uses.get(address) as number) - 1]));
  });
  const shared = new Map<string, Page[]>();
  const present = new Set<number>();

  const textOf = async (at: number): Promise<Page> => {
    for (const address of listed[at].links?.texts ?? []) {
      const file = await linkedFile(location, address);
      if (file) present.add(at);
      const read = file && !shared.has(address) && (await readPageFile(file.location, options));
      const pages = shared.get(address) ?? (read ? ownPages(read) : []);
      if (uses.get(address) !== 1) shared.set(address, pages);
      else if (pages.length > 1) return { text: pages.map(({ text }) => text).join("\n\n") };
      const page = pages[frames[at].get(address) ?? 0];
      if (page) return page;
    }
    return { text: "" };
  };
  const imageOf = async (at: number): Promise<PageImage | undefined> => {
    const addresses = listed[at].links?.images ?? [];
    for (const address of addresses) {
      const file = await linkedFile(location, address);
      if (file) return { location: file.location, frame: frames[at].get(address) };
    }
    const online = addresses.find(isWebLocation);
    return online ? { location: online } : undefined;
  };

  const pages: Page[] = [];
  for (const at of listed.keys()) {
    const wanted = options.onlyPage === undefined || options.onlyPage === at;
    pages.push(wanted ? { ...(await textOf(at)), image: await imageOf(at), links: listed[at].links } : { text: "" });
  }
  // Many packages come without any OCR, but one with only some has been copied in part.
  const lacking = listed.findIndex(
    ({ links }, at) =>
      !present.has(at) && links?.texts.some((address) => !isWebLocation(address) && !/\.pdf$/i.test(address)),
  );
  if (present.size > 0 && lacking >= 0)
    options.onFault?.(`OCR files that it lists are missing, first that of page ${lacking + 1}`);
  const assembled = { ...document, id: idOfMets(location), pages: document.pages && pages };
  const { date, fields } = document.record;
  const isNdnp = date && fields?.lccn && /^\d{10}(?:_1)?$/.test(assembled.id);
  return isNdnp ? asNewspaperIssue(assembled, fields.lccn, date, String(Number(assembled.id.slice(8, 10)))) : assembled;
}

/** Most are called mets.xml, in a folder that is named after the item. */
function idOfMets(location: string): string {
  const own = idOfFile(location).replace(/(?:^|[._-])(?:mets|didl)$|^mets[._-]|^manifest$/i, "");
  return own || idOfFile(nameOf(namingFolder(folderOf(location))));
}
