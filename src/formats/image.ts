import type { Format } from "./format.ts";

export const image: Format = {
  name: "image",
  recognises: (head) => imageKind(head) !== undefined,
  load: async () => (await import("./scan/read.ts")).readImage,
};

const SIGNATURES = {
  JPEG: /^ffd8ff/,
  PNG: /^89504e470d0a1a0a/,
  TIFF: /^(49492[ab]00|4d4d002[ab])/,
  "JPEG 2000": /^(0000000c6a5020200d0a870a|ff4fff51)/,
  WebP: /^52494646.{8}57454250/,
};

export type ImageKind = keyof typeof SIGNATURES;

/** Goes by a file's first bytes, because downloads often bear the wrong extension. */
export function imageKind(bytes: Buffer): ImageKind | undefined {
  const start = bytes.toString("hex", 0, 12);
  return (Object.keys(SIGNATURES) as ImageKind[]).find((kind) => SIGNATURES[kind].test(start));
}
