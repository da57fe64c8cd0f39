import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";

/** Vite lists the licences of what scripts import, but not of what style sheets do. */
const fontLicences: Plugin = {
  name: "font-licences",
  generateBundle(): void {
    for (const font of ["source-sans-3", "source-serif-4"]) {
      const source = readFileSync(createRequire(import.meta.url).resolve(`@fontsource-variable/${font}/LICENSE`));
      this.emitFile({ type: "asset", fileName: `LICENSE-${font}.txt`, source });
    }
  },
};

export default defineConfig({
  plugins: [react(), fontLicences],
  build: {
    outDir: "../dist/workbench",
    emptyOutDir: true,
    reportCompressedSize: false,
    license: { fileName: "LICENSES.md" },
  },
});
