import type { Format } from "./format.ts";
import { imageKind } from "./scan/kind.ts";

export const image: Format = {
  name: "image",
  recognises: (head) => imageKind(head) !== undefined,
  load: async () => (await import("./scan/read.ts")).readImage,
};
