// Prints the path of a Redis or Valkey server for the tests, and installs one first if there is none.
import { join } from "node:path";
import { findOrInstall, installDebian, ownFolder, runs, succeeds } from "./install.js";

const CANDIDATES = [
  process.env.REDIS_SERVER,
  "redis-server",
  "valkey-server",
  join(ownFolder("redis-server"), "start"),
  join(ownFolder("redis"), "bin", "redis-server"),
];

const server = findOrInstall(
  () => CANDIDATES.filter(Boolean).find(runs),
  [
    () => installDebian("redis-server", "usr/bin/redis-server"),
    () => succeeds("brew", "install", "valkey"),
    () => succeeds("micromamba", "create", "-y", "-p", ownFolder("redis"), "-c", "conda-forge", "redis-server"),
  ],
);
if (server) console.log(server);
else {
  console.error(
    "The tests need redis-server or valkey-server, and none could be installed. Install one (on Debian or Ubuntu: " +
      "sudo apt-get install redis-server; on Windows, use WSL), or give its path in REDIS_SERVER.",
  );
  process.exitCode = 1;
}
