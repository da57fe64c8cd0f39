import { GleanerError } from "../../basics/errors.ts";
import type { Box, Page } from "../format.ts";
import { LIMITS } from "../limits.ts";
import { composePage, type OcrBlock, type OcrLine, type OcrWord } from "./compose-page.ts";

/** Gathers pages as a file streams past. A word outside any line or block gets one of its own. */
export class PageCollector {
  readonly pages: Page[] = [];
  blocks: OcrBlock[] = [];
  line: OcrLine | undefined;
  private block: OcrBlock | undefined;
  private parts = 0;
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
    if (this.pages.length > LIMITS.ocrPages) throw new GleanerError("it has over 100,000 pages; split it");
    this.blocks = [];
    this.parts = 0;
    this.endBlock();
  }

  startBlock(): OcrBlock {
    this.count();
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
    this.count();
    this.line = { words: [], box };
    block.push(this.line);
    return this.line;
  }

  endLine(): void {
    this.line = undefined;
  }

  add(word: OcrWord): void {
    if (word.text !== "") (this.line ?? this.startLine()).words.push(word);
    this.count();
  }

  private count(): void {
    if (++this.parts > LIMITS.pageWords) throw new GleanerError("it has a page of over a million words and lines");
  }
}
