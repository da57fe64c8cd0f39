import { resolve } from "node:path";
import { GleanerError } from "../basics/errors.ts";
import { fileProblem } from "../sources/open-file.ts";
import { readDocument, utf8Of } from "./documents.ts";

/** The text of a file in any format that can be imported. */
export async function textOfFile(path: string): Promise<string> {
  try {
    return new TextDecoder().decode(
      utf8Of(await readDocument({ location: resolve(path), part: 0 }, { textOnly: true })),
    );
  } catch (error) {
    throw new GleanerError(`Cannot read ${path}: ${fileProblem(error).replace(/\.$/, "")}.`);
  }
}
