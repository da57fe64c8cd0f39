import { posix, sep } from "node:path";

/**
 * A location is a path on disk, then for each archive that it enters `//` and the path within:
 * `/scans/books.zip//1850/a.txt`. A folder that is read as one book ends in a slash.
 */
export const INSIDE = "//";

export function isWebLocation(location: string): boolean {
  return /^https?:\/\//i.test(location);
}

/** The innermost archive, if any, and the path within it. */
export function splitLocation(location: string): { archive?: string; path: string } {
  const at = location.lastIndexOf(INSIDE);
  return at < 0 ? { path: location } : { archive: location.slice(0, at), path: location.slice(at + INSIDE.length) };
}

export function diskPathOf(location: string): string {
  return location.split(INSIDE, 1)[0];
}

/** The files and folders on disk that hold these locations. */
export function diskPathsOf(locations: readonly string[]): string[] {
  return locations.filter((location) => !isWebLocation(location)).map(diskPathOf);
}

export function nestingOf(location: string): number {
  return location.split(INSIDE).length - 1;
}

export function isFolder(location: string): boolean {
  return location.endsWith("/") || location.endsWith(sep);
}

/** The folder that holds a file or folder, with its final slash. An archive's root lies in the archive's folder. */
export function folderOf(location: string): string {
  const bare = withoutSlashes(location);
  return bare.slice(0, Math.max(bare.lastIndexOf("/"), bare.lastIndexOf(sep)) + 1);
}

export function nameOf(location: string): string {
  return withoutSlashes(location).slice(folderOf(location).length);
}

export function withoutCompression(location: string): string {
  return location.replace(/\.(?:gz|bz2)$/i, "");
}

export function hasArchiveName(location: string): boolean {
  return /\.(?:zip|tar|tgz|tbz2?|cbz)$/i.test(withoutCompression(location));
}

/** Where a path with forward slashes leads from `folder`. Undefined if that is outside the archive. */
export function resolveIn(folder: string, relative: string): string | undefined {
  const { archive, path } = splitLocation(folder);
  if (archive === undefined) {
    const joined = posix.normalize(relative);
    return joined.startsWith("../")
      ? resolveIn(folderOf(folder), joined.slice(3))
      : folder + joined.replaceAll("/", sep);
  }
  const inner = posix.join(path, relative).normalize("NFC");
  return inner.startsWith("..") ? undefined : archive + INSIDE + inner;
}

function withoutSlashes(location: string): string {
  let end = location.length;
  while (end > 1 && (location[end - 1] === "/" || location[end - 1] === sep)) end--;
  return location.slice(0, end);
}
