import { GleanerError } from "../../basics/errors.ts";
import type { Box, Document, FormatInput } from "../format.ts";
import { type HtmlHandler, scanHtml } from "../html/scan.ts";
import { boxBetween, type OcrWord, wordsOf } from "./compose-page.ts";
import { PageCollector } from "./page-collector.ts";

type Role = "page" | "block" | "line" | "word" | "character" | "rejected" | "other";

const BBOX = /(?:^|;)\s*bbox\s+(-?[\d.]+)\s+(-?[\d.]+)\s+(-?[\d.]+)\s+(-?[\d.]+)/;
/** Tesseract gives lines of headings and captions classes of their own. */
const LINE_CLASS = /^(?:line|header|footer|caption|textfloat|pageno)$/;

export async function* readHocr(input: FormatInput): AsyncGenerator<Document> {
  const handler = new HocrHandler(input);
  const record = await scanHtml(input.chunks(), handler);
  const { collector } = handler;
  if (collector.pages.length === 0) collector.endPage();
  yield { record, pages: collector.pages };
}

class HocrHandler implements HtmlHandler {
  readonly collector: PageCollector;
  private readonly textOnly: boolean;
  private readonly onFault: FormatInput["onFault"];
  private readonly roles: Role[] = [];
  private word: OcrWord | undefined;
  private spelledOut = false;
  /** Text outside any word element. */
  private loose = "";
  private rejectedDepth = 0;

  constructor({ textOnly = false, onFault }: FormatInput) {
    this.onFault = onFault;
    this.textOnly = textOnly;
    this.collector = new PageCollector(textOnly);
  }

  open(name: string, attributes: Record<string, string>): void {
    const role = roleOf(name, attributes);
    const { collector } = this;
    // HTML lets an end tag be left out, but no page lies within another.
    const unclosed = role === "page" ? this.roles.indexOf("page") : -1;
    if (unclosed >= 0) {
      this.roles.fill("other", unclosed);
      this.flush();
      collector.endPage();
    }
    this.roles.push(role);
    if (role === "rejected") this.rejectedDepth++;
    else if (role === "character") this.spelledOut = true;
    else if (role !== "other" || name === "br") {
      this.flush();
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
    const { collector } = this;
    if (role === "rejected") this.rejectedDepth--;
    if (role === "rejected" || role === "character" || role === "other") return;
    if (atEndOfFile && role !== "block") {
      const cause = `cut short in page ${collector.pages.length + 1}`;
      if (role !== "page") throw new GleanerError(`it is ${cause}`);
      this.onFault?.(`it may be ${cause}, which has no end tag`);
    }
    this.flush();
    if (role === "line") collector.endLine();
    else if (role === "block") collector.endBlock();
    else if (role === "page") collector.endPage();
  }

  private flush(): void {
    const { word, loose, collector } = this;
    if (word) {
      if (/\s/.test(word.text)) word.text = word.text.replace(/\s+/g, this.spelledOut ? "" : " ").trim();
      collector.add(word);
    }
    if (loose !== "" && loose !== " ") for (const bare of wordsOf(loose)) collector.add(bare);
    this.word = undefined;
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
