import { lookup } from "node:dns/promises";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { isIP } from "node:net";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { UsageError } from "../basics/errors.ts";
import type { Task } from "../basics/task.ts";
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

export const LOOPBACK = "127.0.0.1";
export const EVERY_NETWORK = "0.0.0.0";

/** How guests reach the workbench. */
export interface Sharing {
  /** The addresses to listen on for them. */
  hosts: string[];
  /** What their browsers call the machine. */
  names: string[];
  /** The proxy's address, if they come through one. */
  origin?: string;
}

function isOwnAddress(address: string): boolean {
  const all = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  return address.startsWith("127.") || all.some((own) => own.address === address);
}

/** `true` means every network. A name or address means that one alone, and a proxy needs none but loopback. */
export async function sharingAt(where: true | string, task: Task): Promise<Sharing> {
  if (where === true || where === EVERY_NETWORK) {
    const found = networkAddresses();
    return { hosts: [EVERY_NETWORK], names: found.length > 0 ? found : [LOOPBACK] };
  }
  if (/^https?:\/\//i.test(where)) {
    if (!URL.canParse(where)) throw new UsageError(`"${where}" is no address. Write it as https://study.example.org.`);
    const { hostname, origin } = new URL(where);
    return { hosts: [], names: [hostname], origin };
  }
  const name = where.toLowerCase();
  const found = isIP(name) ? [{ address: name }] : await lookup(name, { all: true, family: 4 }).catch(() => []);
  const hosts = [...new Set(found.map(({ address }) => address))].filter(isOwnAddress);
  if (isIP(name) && hosts.length === 0) {
    throw new UsageError(
      `${name} is no address of this machine. It has: ${[LOOPBACK, ...networkAddresses()].join(", ")}.`,
    );
  }
  if (!isIP(name) && name !== "localhost" && hosts.every((host) => host.startsWith("127."))) {
    task.onNotice?.(
      `${name} leads to none of this machine's networks, so guests need a tunnel or proxy. Or share at a numeric address.`,
    );
  }
  return { hosts, names: [isIP(name) === 6 ? `[${name}]` : name] };
}

/** This machine's addresses on its networks. */
export function networkAddresses(): string[] {
  return Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === "IPv4" && !internal)
    .map(({ address }) => address);
}
