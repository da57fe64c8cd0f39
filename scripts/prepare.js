// Readies a checkout to run: installs the packages if they are missing or outdated, then compiles the named parts.
import { execFileSync, execSync } from "node:child_process";
import { statSync } from "node:fs";

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  execSync("npm ci --ignore-scripts --include=dev", { stdio: "inherit" });
}
execFileSync(process.execPath, ["scripts/compile.js", ...process.argv.slice(2)], { stdio: "inherit" });
