import { statSync } from "node:fs";
import { GleanerError } from "../../basics/errors.ts";
import { diskPathOf, INSIDE, nestingOf, splitLocation } from "../location.ts";
import { type Bytes, type Content, fileBytes, type Member, storedContent } from "./bytes.ts";
import { compressionOf } from "./compression.ts";
import { MOST_NESTING } from "./faults.ts";
import { holdSpool, spool, spoolPath } from "./spool.ts";
import { type Listing, listTar } from "./tar.ts";

export interface Archive {
  members: Map<string, Member>;
  /** The names of the files and folders directly in each folder. A folder's name ends in a slash; the root's is empty. */
  folders: Map<string, string[]>;
  /** When the file on disk was changed. */
  modified: number;
  fault?: string;
}

const MOST_OPEN = 16;

/** The archives that this thread used last, the latest at the end. */
const opened = new Map<string, { archive: Promise<Archive>; spools: string[] }>();

export function openArchive(location: string, signal?: AbortSignal): Promise<Archive> {
  const { size, mtimeMs } = statSync(diskPathOf(location));
  const identity = `${size} ${mtimeMs} ${location}`;
  let entry = opened.get(identity);
  opened.delete(identity);
  if (!entry?.spools.every(holdSpool)) {
    const spools: string[] = [];
    entry = { spools, archive: seekable(location, identity, spools, signal).then((bytes) => index(bytes, mtimeMs)) };
    entry.archive.catch(() => opened.delete(identity));
  }
  opened.set(identity, entry);
  for (const oldest of opened.keys()) if (opened.size > MOST_OPEN) opened.delete(oldest);
  return entry.archive;
}

export async function memberAt(location: string): Promise<Member> {
  const { archive = "", path } = splitLocation(location);
  const member = (await openArchive(archive)).members.get(path);
  if (!member || member.problem) throw new GleanerError(member?.problem ?? "it is not in its archive");
  return member;
}

/** `spools` receives the scratch files that the bytes depend on. */
async function seekable(location: string, identity: string, spools: string[], signal?: AbortSignal): Promise<Bytes> {
  if (nestingOf(location) >= MOST_NESTING)
    throw new GleanerError(`archives nest more than ${MOST_NESTING} deep in it; unpack the outer ones`);
  const content: Content = location.includes(INSIDE) ? await memberAt(location) : storedContent(fileBytes(location));
  const outer = opened.get(identity.slice(0, identity.lastIndexOf(INSIDE)));
  if (content.stored && !compressionOf(content.head())) {
    if (location.includes(INSIDE)) spools.push(...(outer?.spools ?? []));
    return content.stored;
  }
  const path = spoolPath(identity);
  const bytes = await spool(content, path, signal);
  spools.push(path);
  return bytes;
}

async function index(bytes: Bytes, modified: number): Promise<Archive> {
  const head = bytes.read(0, 512);
  if (head.length === 0) throw new GleanerError("it is empty or cut short");
  const isZip = head.toString("latin1", 0, 2) === "PK" && head[2] < 0x20;
  const { members, fault }: Listing = isZip
    ? { members: await (await import("./zip.ts")).listZip(bytes) }
    : listTar(bytes);
  const folders = new Map<string, string[]>([["", []]]);
  const add = (path: string): void => {
    const folder = path.slice(0, path.lastIndexOf("/", path.length - 2) + 1);
    if (!folders.has(folder)) {
      folders.set(folder, []);
      add(folder);
    }
    folders.get(folder)?.push(path.slice(folder.length));
  };
  const byName = new Map(
    members.filter(({ name }) => name !== "" && name.length <= 4096).map((member) => [member.name, member]),
  );
  for (const name of byName.keys()) add(name);
  return {
    members: byName,
    folders,
    modified,
    fault: members.length === 0 && fault?.endsWith("byte 0") ? "it is neither a zip nor a tar" : fault,
  };
}
