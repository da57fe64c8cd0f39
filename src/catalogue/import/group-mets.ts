import { parseMets } from "../../formats/records/mets.ts";
import { folderOf, nameOf } from "../../sources/location.ts";
import { openFile } from "../../sources/open-file.ts";
import type { SourceFile } from "../../sources/walk.ts";
import { linkedFile } from "../assembly/linked-files.ts";
import { idOfFile } from "../names.ts";
import { type Claims, including } from "./group-files.ts";

/** What comes in a package without being listed in it: checksums, logs and the exporting program's own notes. */
const PACKAGING =
  /(?:^|[._-])(?:manifest|checksums?|md5|sha\d*|bagit|bag-info|log)(?:[._-]|$)|^(?:doc|metadata)\.xml$/i;

/** Claims the files that a METS file lists. */
export async function claimMetsFiles(
  file: SourceFile,
  present: Map<string, SourceFile>,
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
  for (const address of new Set(parsed.files)) {
    const listed = await linkedFile(location, address);
    if (!listed || listed.location === location) continue;
    if (group) including(group, listed);
    // With no pages to hold them, the files that a record lists are items of their own.
    if (!claims.has(listed.location) && (!group || parsed.document?.pages)) claims.set(listed.location, group);
  }
}

/** Claims what lies unlisted in a package: its packaging, and further versions of its pages. */
export function claimCompanions(packages: SourceFile[], files: SourceFile[], claims: Claims): void {
  const stemOf = (location: string): string => folderOf(location) + idOfFile(location);
  const folders = new Set(packages.map(({ location }) => folderOf(location)));
  const packageStems = new Set(packages.map(({ location }) => stemOf(location)));
  const pageStems = new Set([...claims.keys()].map(stemOf).filter((stem) => !packageStems.has(stem)));
  for (const { location } of files) {
    const isCompanion =
      pageStems.has(stemOf(location)) || (folders.has(folderOf(location)) && PACKAGING.test(nameOf(location)));
    if (isCompanion && !claims.has(location) && !packageStems.has(stemOf(location))) claims.set(location, undefined);
  }
}
