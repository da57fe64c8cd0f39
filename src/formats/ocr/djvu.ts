import type { Document, FormatInput } from "../format.ts";
import { scanXml } from "../xml/scan.ts";
import type { XmlHandler } from "../xml/scanner.ts";
import { boxBetween, wordsOf } from "./compose-page.ts";
import { PageCollector } from "./page-collector.ts";

/** The hidden text of a DjVu file, as djvutoxml and the Internet Archive write it. */
export async function* readDjvu(input: FormatInput): AsyncGenerator<Document> {
  const collector = new PageCollector(input.textOnly);
  let word: { text: string; corners: number[] } | undefined;
  const handler: XmlHandler = {
    open(name, tag): void {
      if (name === "WORD")
        word = { text: "", corners: (!input.textOnly && tag.get("coords")?.split(",").map(Number)) || [] };
      else if (name === "LINE") collector.startLine();
      else if (name === "PARAGRAPH") collector.startBlock();
      else if (name === "HIDDENTEXT") handler.wantsText = true;
      else if (name === "OBJECT") collector.startPage(tag.number("width"), tag.number("height"));
    },
    text(text): void {
      if (word) word.text += text.trim();
      // The text may stop at any level above words.
      else if (text.trim() !== "") for (const bare of wordsOf(text)) collector.add(bare);
    },
    close(name): void {
      if (name === "WORD" && word) {
        const [left, bottom, right, top] = word.corners;
        const boxed = Number.isFinite(left + bottom + right + top);
        collector.add({ text: word.text, box: boxed ? boxBetween(left, top, right, bottom) : undefined });
        word = undefined;
      } else if (name === "HIDDENTEXT") handler.wantsText = false;
      else if (name === "OBJECT") collector.endPage();
    },
  };
  await scanXml(input.chunks(), handler);
  yield { record: {}, pages: collector.pages };
}
