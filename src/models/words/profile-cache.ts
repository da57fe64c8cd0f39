import { randomUUID } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { removeIfPossible } from "../../basics/abandoned.ts";
import { cacheOf } from "../../cache/derived.ts";
import type { Project } from "../../project/project.ts";
import { ratesFrom, storeRates } from "../../text/stored-rates.ts";
import { COUNTS_VERSION } from "../../text/word-counts.ts";
import type { WordRates } from "../../text/word-rates.ts";
import { ProfileFile } from "./profile-file.ts";

/** Changes whenever the same counts would give other profiles, or they are stored in another way. */
const PROFILES_VERSION = 5;

const SCHEMA = `CREATE TABLE profiles (
  name TEXT NOT NULL, bytes INTEGER NOT NULL, books INTEGER NOT NULL,
  changes INTEGER NOT NULL, rates TEXT NOT NULL, places BLOB NOT NULL
)`;
const FILE_PREFIX = "profiles-";

/** Every book's profile, and the word rates that they were made by. */
export interface Profiles {
  name: string;
  file: ProfileFile;
  rates: WordRates;
  /** How many books there were when the rates were measured, and how many have come, gone or changed since. */
  books: number;
  changes: number;
}

export const PROFILE_TABLES = { name: "profiles", version: `${COUNTS_VERSION}.${PROFILES_VERSION}`, schema: SCHEMA };

export function newProfileFile(project: Project): Pick<Profiles, "name" | "file"> {
  const name = `${FILE_PREFIX}${randomUUID()}.bin`;
  return { name, file: new ProfileFile(join(project.cacheFolder, name)) };
}

export function loadProfiles(project: Project): Profiles | undefined {
  type Row = Omit<Profiles, "file" | "rates"> & { bytes: number; rates: string; places: Uint8Array };
  const row = cacheOf(project, PROFILE_TABLES).get<Row>("SELECT * FROM profiles");
  if (!row) return undefined;
  const { bytes, rates, places, ...state } = row;
  const path = join(project.cacheFolder, state.name);
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? -1) < bytes) return undefined;
  return { ...state, rates: ratesFrom(JSON.parse(rates)), file: new ProfileFile(path, places) };
}

/** Makes these the project's profiles. Until then, a stop or a crash leaves the earlier ones as they were. */
export function saveProfiles(project: Project, { name, file, rates, books, changes }: Profiles): void {
  if (project.isThrowaway) return;
  file.sync();
  const cache = cacheOf(project, PROFILE_TABLES);
  cache.transaction(() => {
    cache.run("DELETE FROM profiles");
    const values = [name, file.bytes, books, changes, JSON.stringify(storeRates(rates)), file.index];
    cache.run("INSERT INTO profiles (name, bytes, books, changes, rates, places) VALUES (?, ?, ?, ?, ?, ?)", ...values);
  });
  removeProfileFiles(project, name);
}

/** Forgets the profiles if their file is damaged, and says whether it was. */
export function dropDamagedProfiles(project: Project): boolean {
  if (loadProfiles(project)?.file.isSound() !== false) return false;
  cacheOf(project, PROFILE_TABLES).run("DELETE FROM profiles");
  return true;
}

export function removeProfileFile(project: Project, name: string): void {
  removeIfPossible(join(project.cacheFolder, name));
}

function removeProfileFiles(project: Project, except: string): void {
  for (const name of readdirSync(project.cacheFolder)) {
    if (name.startsWith(FILE_PREFIX) && name !== except) removeProfileFile(project, name);
  }
}
