import type { Box, Document, FormatInput } from "../format.ts";
import { scanXml } from "../xml/scan.ts";
import type { XmlHandler } from "../xml/scanner.ts";
import type { Tag } from "../xml/tag.ts";
import { boxBetween, type OcrWord, union } from "./compose-page.ts";
import { PageCollector } from "./page-collector.ts";

/** FineReader 6 to 10, with one element for each character or with plain runs of text. */
export async function* readAbbyy(input: FormatInput): AsyncGenerator<Document> {
  const handler = new AbbyyHandler(input.textOnly ?? false);
  await scanXml(input.chunks(), handler);
  yield { record: {}, pages: handler.collector.pages };
}

class AbbyyHandler implements XmlHandler {
  readonly collector: PageCollector;
  wantsText = false;
  private readonly textOnly: boolean;
  private word: OcrWord | undefined;
  private run = "";
  private runHasCharacters = false;
  private characterBox: Box | undefined;
  /** How deep the scanner is in the readings that the engine rejected. */
  private variantDepth = 0;

  constructor(textOnly: boolean) {
    this.textOnly = textOnly;
    this.collector = new PageCollector(textOnly);
  }

  open(name: string, tag: Tag): void {
    if (this.variantDepth > 0 || name.endsWith("RecVariants")) this.variantDepth++;
    else if (name === "charParams" || name === "formatting") {
      this.runHasCharacters = name === "charParams";
      this.characterBox = this.runHasCharacters ? this.boxOf(tag) : undefined;
      this.run = "";
      this.wantsText = true;
    } else if (name === "line") this.collector.startLine(this.boxOf(tag));
    else if (name === "par") this.collector.startBlock();
    else if (name === "page") this.collector.startPage(tag.number("width"), tag.number("height"));
  }

  text(text: string): void {
    if (this.variantDepth === 0) this.run += text;
  }

  close(name: string): void {
    if (this.variantDepth > 0) this.variantDepth--;
    // Reformatting a file empties the elements that held a space, and pads the others.
    else if (name === "charParams") this.append(this.run.trim() || " ");
    else if (name === "formatting") {
      if (!this.runHasCharacters) for (const part of this.run.split(/(\s+)/)) this.append(part);
      this.wantsText = false;
    } else if (name === "line") {
      this.word = undefined;
      this.collector.endLine();
    } else if (name === "page") this.collector.endPage();
  }

  private append(characters: string): void {
    const { word, characterBox } = this;
    if (characters === "") return;
    if (characters.trim() === "") this.word = undefined;
    else if (word) {
      word.text += characters;
      if (word.box && characterBox) word.box = union([word.box, characterBox]);
    } else {
      this.word = { text: characters, box: characterBox };
      this.collector.add(this.word);
    }
  }

  private boxOf(tag: Tag): Box | undefined {
    return this.textOnly ? undefined : boxBetween(tag.number("l"), tag.number("t"), tag.number("r"), tag.number("b"));
  }
}
