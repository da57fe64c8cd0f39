import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import type { Project } from "../project/project.ts";

export interface OwnAddress {
  port: number;
  secret: string;
}

const pathOf = (project: Project): string => join(project.cacheFolder, "workbench-address");

/** The address lasts from one run to the next, so that a page left open can still send the verdicts that it holds. */
export function lastAddress(project: Project): OwnAddress | undefined {
  const written = existsSync(pathOf(project)) ? readFileSync(pathOf(project), "utf8") : "";
  const [, port, secret, folder] = /^(\d+) (\S{32}) (.*)$/s.exec(written) ?? [];
  // A copy of the project, which someone else may have been sent, gets a secret of its own.
  return folder === project.folder ? { port: Number(port), secret } : undefined;
}

export function rememberAddress(project: Project, { port, secret }: OwnAddress): void {
  writeFileSync(pathOf(project), `${port} ${secret} ${project.folder}`, { mode: 0o600 });
}

/** This machine's addresses on its networks. */
export function networkAddresses(): string[] {
  return Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === "IPv4" && !internal)
    .map(({ address }) => address);
}
