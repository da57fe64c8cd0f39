import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const manifest = createRequire(import.meta.url).resolve("gleaner/package.json");

export const VERSION: string = JSON.parse(readFileSync(manifest, "utf8")).version;

/** The path of a file that ships in the package, such as `models/verse.json`. */
export function installedPath(...parts: string[]): string {
  return join(dirname(manifest), ...parts);
}

/** A new instance of the WebAssembly compiled from `NAME.as.ts`. */
export function loadKernel<Exports>(name: string): Exports & { memory: KernelMemory } {
  const { Instance, Module } = (globalThis as unknown as { WebAssembly: WebAssemblyApi }).WebAssembly;
  const code = new Module(readFileSync(installedPath("dist", "kernels", `${name}.wasm`)));
  return new Instance(code).exports as Exports & { memory: KernelMemory };
}

export interface KernelMemory {
  buffer: ArrayBuffer;
  grow(pages: number): number;
}

// TypeScript declares WebAssembly only among the browser's types.
interface WebAssemblyApi {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (code: object) => { exports: unknown };
}
