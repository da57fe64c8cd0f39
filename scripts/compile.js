// Builds dist/: the program, its WebAssembly kernels, its types and the workbench. Name parts to build only those.
import { readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";

const parts = {
  async program() {
    for (const folder of ["dist/chunks", "dist/jobs"]) rmSync(folder, { recursive: true, force: true });
    await (await import("tsdown")).build({ logLevel: "warn" });
  },
  // A `NAME.part.as.ts` is only imported by other kernels.
  async kernels() {
    const { main } = await import("assemblyscript/asc");
    for (const path of readdirSync("src", { recursive: true }).filter((name) => /(?<!\.part)\.as\.ts$/.test(name))) {
      const flags = ["-O3", "--noAssert", "--runtime", "stub", "--enable", "simd", "--use", "abort="];
      const output = `dist/kernels/${basename(path, ".as.ts")}.wasm`;
      const { error } = await main([join("src", path), "-o", output, ...flags], { stderr: process.stderr });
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
      logLevel: "warn",
    });
  },
  async workbench() {
    await (await import("vite")).build({ root: "web", logLevel: "warn" });
  },
};

const named = process.argv.slice(2);
for (const part of named.length > 0 ? named : Object.keys(parts)) await parts[part]();
