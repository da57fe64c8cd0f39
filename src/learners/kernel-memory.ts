import type { KernelMemory } from "../installation.ts";

const PAGE_BYTES = 65536;

/** Makes the memory hold at least so many bytes. If it has to grow, the views made of it earlier are lost. */
export function growTo(memory: KernelMemory, bytes: number): void {
  const lacking = bytes - memory.buffer.byteLength;
  if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE_BYTES));
}
