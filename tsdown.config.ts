import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { defineConfig } from "tsdown";

// Every `NAME.job.ts` becomes a module of its own, which a thread or a worker loads by name.
const jobs = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".job.ts"))
  .map((path) => [`jobs/${basename(path, ".job.ts")}`, join("src", path)]);

// Node takes longer to find these two than to run them, and most commands need them.
const bundled = ["commander", "papaparse"];

export default defineConfig({
  entry: { gleaner: "src/cli/main.ts", index: "src/index.ts", ...Object.fromEntries(jobs) },
  target: "node20",
  fixedExtension: false,
  // dist also holds the kernels and the workbench, so scripts/compile.js does the cleaning.
  clean: false,
  dts: false,
  logLevel: "warn",
  deps: { onlyBundle: bundled },
  copy: bundled.map((name) => ({ from: `node_modules/${name}/LICENSE`, to: "dist/licences", rename: `${name}.txt` })),
  outputOptions: { chunkFileNames: "chunks/[name]-[hash].js" },
});
