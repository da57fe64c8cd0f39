import { FlowingText } from "../books/flowing-text.ts";
import type { CatalogueRecord, Document, FormatInput } from "../format.ts";
import type { Chunks } from "../text-pieces.ts";
import { layingOut } from "./layout.ts";
import { scanHtml } from "./scan.ts";

export async function* readHtml(input: FormatInput): AsyncGenerator<Document> {
  const { record, text } = await htmlText(input.chunks());
  yield { record, pages: [{ text }] };
}

export async function htmlText(chunks: Chunks): Promise<{ record: CatalogueRecord; text: string }> {
  const flow = new FlowingText();
  const record = await scanHtml(chunks, layingOut(flow));
  return { record, text: flow.toString() };
}
