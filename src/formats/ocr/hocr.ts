import { GleanerError } from "../../errors.ts";
import type { Box, Document, FormatInput } from "../format.ts";
import { type HtmlHandler, scanHtml } from "../html/scan.ts";
import { boxBetween, type OcrWord, wordsOf } from "./compose-page.ts";
import { PageCollector } from "./page-collector.ts";

type Role = "page" | "block" | "line" | "word" | "character" | "rejected" | "other";

const BBOX = /(?:^|;)\s*bbox\s+(-?[\d.]+)\s+(-?[\d.]+)\s+(-?[\d.]+)\s+(-?[\d.]+)/;
/** Tesseract gives lines of headings and captions classes of their own. */
const LINE_CLASS = /^(?:line|header|footer|caption|textfloat|pageno)$/;

export async function* readHocr(input: FormatInput): AsyncGenerator<Document> {
  const handler = new HocrHandler(input.textOnly ?? false);
  const record = await scanHtml(input.chunks(), handler);
  const { collector } = handler;
  if (collector.pages.length === 0) collector.endPage();
  yield { record, pages: collector.pages };
}

class HocrHandler implements HtmlHandler {
  readonly collector: PageCollector;
  private readonly textOnly: boolean;
  private readonly roles: Role[] = [];
  private word: OcrWord | undefined;
  private spelledOut = false;
  /** Text outside any word element. */
  private loose = "";
  private rejectedDepth = 0;

  constructor(textOnly: boolean) {
    this.textOnly = textOnly;
    this.collector = new PageCollector(textOnly);
  }

  open(name: string, attributes: Record<string, string>): void {
    const role = roleOf(name, attributes);
    const { collector } = this;
    this.roles.push(role);
    if (role === "rejected") this.rejectedDepth++;
    else if (role === "character") this.spelledOut = true;
    else if (role !== "other" || name === "br") {
      this.addLooseText();
      const box = this.textOnly ? undefined : boxOf(attributes.title);
      if (role === "word") this.word = { text: "", box };
      else if (role === "line") collector.startLine(box);
      else if (role === "block") collector.endBlock();
      else if (role === "page") collector.startPage(box ? box.x + box.w : 0, box ? box.y + box.h : 0);
      else collector.endLine();
      this.spelledOut = false;
    }
  }

  text(text: string): void {
    if (this.rejectedDepth > 0) return;
    if (this.word) this.word.text += text;
    else this.loose += text;
  }

  close(_name: string, atEndOfFile: boolean): void {
    const role = this.roles.pop();
    const { collector, word } = this;
    if (role === "rejected") this.rejectedDepth--;
    else if (role === "word" && word) {
      word.text = word.text.replace(/\s+/g, this.spelledOut ? "" : " ").trim();
      collector.add(word);
      this.word = undefined;
    } else if (role === "line" || role === "block" || role === "page") {
      if (role === "page" && atEndOfFile)
        throw new GleanerError(`it is cut short in page ${collector.pages.length + 1}`);
      this.addLooseText();
      if (role === "line") collector.endLine();
      else if (role === "block") collector.endBlock();
      else collector.endPage();
    }
  }

  private addLooseText(): void {
    if (this.loose.length > 0 && this.loose !== " ") for (const word of wordsOf(this.loose)) this.collector.add(word);
    this.loose = "";
  }
}

function roleOf(name: string, attributes: Record<string, string>): Role {
  const kind = /(?:^|\s)ocrx?_(\w+)/.exec(attributes.class ?? "")?.[1];
  if (kind === "word" || kind === "page") return kind;
  if (name === "del" || /^(?:lstm_choices|timestep|symbol)/.test(attributes.id ?? "")) return "rejected";
  if (kind === "cinfo" || kind === "glyph") return "character";
  if (kind && LINE_CLASS.test(kind)) return "line";
  return name === "p" || name === "div" || kind === "par" || kind === "block" || kind === "carea" ? "block" : "other";
}

function boxOf(title: string | undefined): Box | undefined {
  const corners = BBOX.exec(title ?? "")
    ?.slice(1)
    .map(Number);
  return corners?.every(Number.isFinite) ? boxBetween(corners[0], corners[1], corners[2], corners[3]) : undefined;
}
