import { idOfFile } from "../../catalogue/names.ts";
import { isPartOfBook } from "../../content/assembly/book-folders.ts";
import { linkedFile, zipBeside } from "../../content/assembly/linked-files.ts";
import { parseDidl } from "../../formats/packages/didl.ts";
import { parseMets } from "../../formats/records/mets.ts";
import { folderOf, INSIDE, nameOf } from "../../sources/location.ts";
import { openFile, peek } from "../../sources/open-file.ts";
import type { SourceFile } from "../../sources/walk.ts";
import { type Claims, including } from "./claims.ts";

/** What comes in a package without being listed in it: checksums, logs and the exporting program's own notes. */
const PACKAGING =
  /(?:^|[._-])(?:manifest|checksums?|md5|sha\d*|bagit|bag-info)(?:[._-]|$)|\.log$|^(?:doc|metadata)\.xml$/i;

/** Claims the files that a METS or DIDL file lists. */
export async function claimMetsFiles(
  file: SourceFile,
  isDidl: boolean,
  present: Map<string, SourceFile>,
  spell: (path: string) => string,
  claims: Claims,
): Promise<void> {
  const { location } = file;
  // NDNP's validator writes a signed copy of each METS file.
  if (/\d{10}_1\.xml$/.test(location) && present.has(location.replace(/_1\.xml$/, ".xml"))) {
    claims.set(location, undefined);
    return;
  }
  // A broken one is reported when it is read, and its files are imported one by one.
  const parsed = await (isDidl ? parseDidl : parseMets)(openFile(location)).catch(() => undefined);
  if (!parsed) return;
  const found = new Map<string, SourceFile>();
  for (const address of new Set(parsed.files)) {
    const listed = await linkedFile(location, address);
    if (listed && listed.location !== location) found.set(address, listed);
  }
  const links = parsed.document?.pages?.flatMap(({ links }) => links ?? []) ?? [];
  const ofPages = new Set(links.flatMap(({ texts, images }) => [...texts, ...images]));
  const pageFiles = [...found].flatMap(([address, listed]) => (ofPages.has(address) ? listed.location : []));
  const owner = claims.get(pageFiles[0]);
  // The BnF adds a table of contents in METS, in a folder below the item's own, that points to the same pages.
  const isSecondView =
    owner &&
    folderOf(folderOf(location)) === folderOf(owner.location) &&
    pageFiles.every((page) => claims.get(page) === owner);
  const group = isSecondView ? including(owner, file) : parsed.document && { ...file };
  claims.set(location, group);
  if (isSecondView) return;
  // Where the pages have no text, a file of the whole text must not vanish into the item.
  const takesAll = !group || links.some(({ texts }) => texts.some((address) => found.has(address)));
  const zip = zipBeside(location);
  for (const [address, listed] of found) {
    if (group) including(group, listed);
    const holder = listed.location.startsWith(zip + INSIDE) ? zip : listed.location;
    const claimed = present.has(holder) ? holder : spell(holder);
    if (!claims.has(claimed) && (takesAll || ofPages.has(address))) claims.set(claimed, group);
  }
}

/** Claims what lies unlisted in a package: its packaging, and further versions of its pages. */
export async function claimCompanions(packages: SourceFile[], files: SourceFile[], claims: Claims): Promise<void> {
  const stemOf = (location: string): string => folderOf(location) + idOfFile(location);
  const folders = new Set(packages.map(({ location }) => folderOf(location)));
  const packageStems = new Set(packages.map(({ location }) => stemOf(location)));
  const pageStems = new Set([...claims.keys()].map(stemOf));
  // Transkribus exports each page once more in alto/ and txt/.
  const bookStemOf = (location: string): string => folderOf(folderOf(location)) + idOfFile(location);
  const bookStems = new Set(
    [...claims].flatMap(([location, group]) =>
      group && isPartOfBook(folderOf(location)) && /\.xml$/i.test(location) ? bookStemOf(location) : [],
    ),
  );
  // Delpher gives the text of the pages once more, article by article.
  const foldersWithOcr = new Set([...claims.keys()].filter((location) => location.endsWith("_alto.xml")).map(folderOf));
  for (const { location } of files) {
    if (claims.has(location) || packageStems.has(stemOf(location))) continue;
    const isPackaging = folders.has(folderOf(location)) && PACKAGING.test(nameOf(location));
    const isArticle = location.endsWith("_articletext.xml") && foldersWithOcr.has(folderOf(location));
    const isVersion = isPartOfBook(folderOf(location)) && bookStems.has(bookStemOf(location));
    const isExportLog = nameOf(location) === "log.txt" && (await peek(location)).includes("LOGFILE FOR EXPORT");
    if (isPackaging || isArticle || isVersion || isExportLog || pageStems.has(stemOf(location)))
      claims.set(location, undefined);
  }
}
