import { unescape as unescapeLink } from "node:querystring";
import { folderOf, INSIDE, nameOf, resolveIn } from "../../sources/location.ts";
import { fileAt, type SourceFile } from "../../sources/walk.ts";

/**
 * The local file that a METS file means by an address. A relative one may climb one folder at most. Of a web address or
 * a path on its maker's machine only the end counts, so a METS file cannot point Gleaner at just any file.
 */
export async function linkedFile(metsLocation: string, address: string): Promise<SourceFile | undefined> {
  const path = address
    .trim()
    .replace(/^file:\/*/i, "")
    .replaceAll("\\", "/");
  const parts = path.split("/").filter((part) => part !== "" && part !== ".");
  const isRelative = !/^(?:\/|[a-z][a-z\d+.-]*:)/i.test(path);
  const ends = [isRelative ? parts : [], parts.slice(-2), parts.slice(-1)].map((end) => end.join("/"));
  for (const candidate of new Set(ends.flatMap((end) => [end, unescapeLink(end)]))) {
    const [first, ...rest] = candidate.split(/[/\\]/);
    if (first === "" || rest.includes("..")) continue;
    const location = resolveIn(folderOf(metsLocation), [first, ...rest].join("/"));
    // The BnF compresses its OCR after listing it.
    const file =
      location && ((await fileAt(location)) ?? (location.endsWith(".xml") && (await fileAt(`${location}.gz`))));
    if (file) return file;
  }
  const zip = zipBeside(metsLocation);
  if (zip === metsLocation || !(await fileAt(zip))) return undefined;
  return fileAt(`${zip}${INSIDE}${nameOf(zip).replace(/\.zip$/, "")}/${parts.at(-1)}`).catch(() => undefined);
}

/** HathiTrust keeps the pages of X.mets.xml in X.zip. */
export function zipBeside(metsLocation: string): string {
  return metsLocation.replace(/\.mets\.xml$/, ".zip");
}
