// Builds dist/: the program, its WebAssembly kernels, its types and the workbench. Name parts to build only those.
import { readdirSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";

const parts = {
  async program() {
    for (const folder of ["dist/chunks", "dist/jobs"]) rmSync(folder, { recursive: true, force: true });
    await (await import("tsdown")).build({ logLevel: "warn" });
  },
  // A `NAME.part.as.ts` is only imported by the kernels beside it. Unchanged folders are not compiled again.
  async kernels() {
    const sources = readdirSync("src", { recursive: true })
      .filter((name) => name.endsWith(".as.ts"))
      .map((name) => join("src", name));
    const isPart = (path) => path.endsWith(".part.as.ts");
    const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    for (const path of sources.filter((source) => !isPart(source))) {
      const output = `dist/kernels/${basename(path, ".as.ts")}.wasm`;
      const neighbours = sources.filter((source) => dirname(source) === dirname(path));
      if (neighbours.every((source) => modified(source) < modified(output))) continue;
      const flags = ["-O3", "--noAssert", "--runtime", "stub", "--enable", "simd", "--use", "abort="];
      const { error } = await (await import("assemblyscript/asc")).main([path, "-o", output, ...flags], {
        stderr: process.stderr,
      });
      if (error) throw error;
    }
  },
  async types() {
    const dts = { emitDtsOnly: true, incremental: false };
    await (await import("tsdown")).build({
      config: false,
      entry: "src/index.ts",
      dts,
      clean: false,
      fixedExtension: false,
      checks: { pluginTimings: false },
      logLevel: "warn",
    });
  },
  async workbench() {
    await (await import("vite")).build({ root: "web", logLevel: "warn" });
  },
};

const named = process.argv.slice(2);
for (const part of named.length > 0 ? named : Object.keys(parts)) await parts[part]();
