import type { Box, Page } from "../format.ts";
import { composePage, type OcrBlock, type OcrLine, type OcrWord } from "./compose-page.ts";

/** Gathers pages as a file streams past. A word outside any line or block gets one of its own. */
export class PageCollector {
  readonly pages: Page[] = [];
  blocks: OcrBlock[] = [];
  line: OcrLine | undefined;
  private block: OcrBlock | undefined;
  private size = { width: 0, height: 0 };
  private readonly textOnly: boolean | undefined;

  constructor(textOnly: boolean | undefined) {
    this.textOnly = textOnly;
  }

  startPage(width: number, height: number): void {
    this.size = { width, height };
  }

  endPage(): void {
    this.pages.push(composePage(this.blocks, this.size, this.textOnly));
    this.blocks = [];
    this.endBlock();
  }

  startBlock(): OcrBlock {
    this.line = undefined;
    this.block = [];
    this.blocks.push(this.block);
    return this.block;
  }

  endBlock(): void {
    this.block = undefined;
    this.line = undefined;
  }

  startLine(box?: Box): OcrLine {
    const block = this.block ?? this.startBlock();
    this.line = { words: [], box };
    block.push(this.line);
    return this.line;
  }

  endLine(): void {
    this.line = undefined;
  }

  add(word: OcrWord): void {
    if (word.text !== "") (this.line ?? this.startLine()).words.push(word);
  }
}
