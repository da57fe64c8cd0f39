import { closeSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../../basics/collections.ts";
import type { StoredText } from "./encoded-store.ts";

/** Opens each file once for all of its `texts`, and gives `use` the means to read each. */
export function withEncodedTexts<Text extends Pick<StoredText, "file" | "start">>(
  folder: string,
  texts: readonly Text[],
  use: (text: Text, readInto: (start: number, bytes: Uint8Array) => Uint8Array) => void,
): void {
  for (const [name, inFile] of groupBy(texts, ({ file }) => file)) {
    const file = openSync(join(folder, name), "r");
    try {
      for (const text of inFile) {
        use(text, (start, bytes) => {
          readSync(file, bytes, 0, bytes.length, text.start + start);
          return bytes;
        });
      }
    } finally {
      closeSync(file);
    }
  }
}
