// Prints the path of a Redis or Valkey server for the tests, and installs one first if there is none.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const OWN_PREFIX = fileURLToPath(new URL("../node_modules/.cache/redis", import.meta.url));
const CANDIDATES = [process.env.REDIS_SERVER, "redis-server", "valkey-server", join(OWN_PREFIX, "bin", "redis-server")];

const runs = (program) => spawnSync(program, ["--version"]).status === 0;
// What the installers print goes to standard error, so that the path is all that standard output holds.
const succeeds = (program, ...args) =>
  spawnSync(program, args, { stdio: ["ignore", 2, 2], env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } })
    .status === 0;

const INSTALLERS = [
  () =>
    process.getuid?.() === 0 && succeeds("apt-get", "update") && succeeds("apt-get", "install", "-y", "redis-server"),
  () => succeeds("brew", "install", "valkey"),
  () => succeeds("micromamba", "create", "-y", "-p", OWN_PREFIX, "-c", "conda-forge", "redis-server"),
];

const find = () => CANDIDATES.filter(Boolean).find(runs);

let server = find();
for (const install of INSTALLERS) if (!server && install()) server = find();
if (server) console.log(server);
else {
  console.error(
    "The tests need redis-server or valkey-server, and none could be installed. Install one (on Debian or Ubuntu: " +
      "sudo apt-get install redis-server; on Windows, use WSL), or give its path in REDIS_SERVER.",
  );
  process.exitCode = 1;
}
