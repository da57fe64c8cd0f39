import { createHash } from "node:crypto";
import { accessSync, constants, readdirSync, readFileSync } from "node:fs";
import { installedPath, VERSION } from "../../basics/installation.ts";
import type { Parcel } from "./parcel.ts";

export const PREFIX = "gleaner";

/** What BullMQ carries to a worker. */
export interface Order {
  coordinator: string;
  input: Parcel;
  /** The files that the worker must be able to read. */
  paths: string[];
}

/** What a worker sends back. It bypasses BullMQ, whose JSON would cost the coordinator time on every byte. */
export type Answer = { id: string } & ({ output: unknown } | { worker: string; unseen: string });

export function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

export const answersKey = (coordinator: string): string => `${PREFIX}:answers:${coordinator}`;

/** The version, and a digest of the jobs' code and models: two builds of one version may give other results. */
export function buildName(): string {
  const digest = createHash("sha256");
  for (const folder of [["dist", "jobs"], ["dist", "kernels"], ["models"]]) {
    // A job's module names the chunks that it imports by their own digests.
    for (const name of readdirSync(installedPath(...folder)).sort()) {
      digest.update(readFileSync(installedPath(...folder, name), "latin1").replaceAll("\r\n", "\n"));
    }
  }
  return `${VERSION}+${digest.digest("hex").slice(0, 8)}`;
}

/** Each build has a queue of its own, so a worker of another cannot take a job even before it is refused. */
export const queueName = (build: string): string => `jobs-${build}`;
