import { readFileSync } from "node:fs";
import { installedPath } from "./installation.ts";

const PAGE_BYTES = 65536;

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

/** Makes the memory hold at least so many bytes. If it has to grow, the views made of it earlier are lost. */
export function growTo(memory: KernelMemory, bytes: number): void {
  const lacking = bytes - memory.buffer.byteLength;
  if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE_BYTES));
}
