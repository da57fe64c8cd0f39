import { idOfFile } from "../../catalogue/names.ts";
import { linkedFile, zipBeside } from "../../content/assembly/linked-files.ts";
import { parseMets } from "../../formats/records/mets.ts";
import { folderOf, INSIDE, nameOf } from "../../sources/location.ts";
import { openFile } from "../../sources/open-file.ts";
import type { SourceFile } from "../../sources/walk.ts";
import { type Claims, including } from "./claims.ts";

/** What comes in a package without being listed in it: checksums, logs and the exporting program's own notes. */
const PACKAGING =
  /(?:^|[._-])(?:manifest|checksums?|md5|sha\d*|bagit|bag-info)(?:[._-]|$)|\.log$|^(?:doc|metadata)\.xml$/i;

/** Claims the files that a METS file lists. */
export async function claimMetsFiles(
  file: SourceFile,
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
  const parsed = await parseMets(openFile(location)).catch(() => undefined);
  if (!parsed) return;
  const group = parsed.document && { ...file };
  claims.set(location, group);
  const found = new Map<string, SourceFile>();
  for (const address of new Set(parsed.files)) {
    const listed = await linkedFile(location, address);
    if (listed && listed.location !== location) found.set(address, listed);
  }
  const links = parsed.document?.pages?.flatMap(({ links }) => links ?? []) ?? [];
  const ofPages = new Set(links.flatMap(({ texts, images }) => [...texts, ...images]));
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
export function claimCompanions(packages: SourceFile[], files: SourceFile[], claims: Claims): void {
  const stemOf = (location: string): string => folderOf(location) + idOfFile(location);
  const folders = new Set(packages.map(({ location }) => folderOf(location)));
  const packageStems = new Set(packages.map(({ location }) => stemOf(location)));
  const pageStems = new Set([...claims.keys()].map(stemOf));
  for (const { location } of files) {
    if (claims.has(location) || packageStems.has(stemOf(location))) continue;
    const isPackaging = folders.has(folderOf(location)) && PACKAGING.test(nameOf(location));
    if (isPackaging || pageStems.has(stemOf(location))) claims.set(location, undefined);
  }
}
