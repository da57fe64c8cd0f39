import { type SourceText, textInMemory, textOnDisk } from "../content/source-text.ts";
import type { OpenBook } from "./open-book.job.ts";

export function textOfBook({ source, ...outline }: OpenBook): SourceText {
  return typeof source === "string" ? textOnDisk(outline, source) : textInMemory(outline, source);
}
