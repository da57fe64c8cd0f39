// Finds or installs a program that the tests need.
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** Where a program goes that is installed for this checkout alone. */
export const ownFolder = (name) => fileURLToPath(new URL(`../node_modules/.cache/${name}`, import.meta.url));

export const runs = (program) => spawnSync(program, ["--version"]).status === 0;

// What an installer prints goes to standard error, so that the program's path is all that standard output holds.
export const succeeds = (program, ...args) =>
  spawnSync(program, args, { stdio: ["ignore", 2, 2], env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } })
    .status === 0;

/** Tries one installer after another until `find` gives a path. */
export function findOrInstall(find, installers) {
  let path = find();
  for (const install of installers) if (!path && install()) path = find();
  return path;
}

const aptInstall = (name, ...flags) =>
  succeeds("apt-get", ...flags, "update") &&
  succeeds("apt-get", ...flags, "install", "--yes", "--no-install-recommends", name);

/** Without root, the package and what it lacks are unpacked into its own folder, where `start` runs `program`. */
export function installDebian(name, program) {
  if (process.getuid?.() === 0) return aptInstall(name);
  if (!runs("dpkg")) return false;
  const root = ownFolder(name);
  const apt = join(root, "apt");
  for (const folder of ["lists", "archives"]) mkdirSync(join(apt, folder, "partial"), { recursive: true });
  const settings = [
    `Dir::State::Lists=${apt}/lists`,
    `Dir::Cache=${apt}`,
    "APT::Get::Download-Only=1",
    "Debug::NoLocking=1",
  ];
  if (!aptInstall(name, ...settings.flatMap((setting) => ["-o", setting]))) return false;
  const packages = readdirSync(join(apt, "archives")).filter((file) => file.endsWith(".deb"));
  if (!packages.every((file) => succeeds("dpkg", "-x", join(apt, "archives", file), root))) return false;
  rmSync(apt, { recursive: true });
  const libraries = readdirSync(root, { recursive: true }).filter((file) => /\/lib[^/]*\.so(\.\d+)*$/.test(file));
  const folders = [...new Set(libraries.map((file) => `$root/${dirname(file)}`))];
  const start = `#!/bin/sh
root="\${0%/*}"
export LD_LIBRARY_PATH="${folders.join(":")}"
[ -d /etc/fonts ] || export FONTCONFIG_PATH="$root/etc/fonts" XDG_DATA_HOME="$root/usr/share"
exec "$root/${program}" "$@"
`;
  writeFileSync(join(root, "start"), start, { mode: 0o755 });
  return true;
}
