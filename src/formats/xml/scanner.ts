import { GleanerError } from "../../basics/errors.ts";
import { LIMITS } from "../limits.ts";
import { Entities } from "./entities.ts";
import { Tag } from "./tag.ts";
import { TOKEN, tagFinder } from "./tag-finder.ts";

/** Names come without their prefix: producers disagree on namespaces far more than on names. */
export interface XmlHandler {
  open(name: string, tag: Tag): void;
  close(name: string): void;
  /** Text is decoded only while this is set. */
  wantsText?: boolean;
  text?(text: string): void;
}

const INCOMPLETE = -1;
const DOCTYPE_PART = /"[^"]*"|'[^']*'|<!--[\s\S]*?-->|<!--|["'[\]>]/g;

/**
 * Reads XML straight from UTF-8 bytes. OCR files are nearly all attributes that nobody asks for, and a general parser
 * spends most of its time making strings of them. Tags must balance; a stray & or < in a value is let through.
 */
export class XmlScanner {
  private readonly entities = new Entities();
  private readonly tag = new Tag(this.entities);
  private readonly open: string[] = [];
  private readonly handler: XmlHandler;
  private waiting: Buffer[] = [];
  private waitingBytes = 0;
  private scanned = 0;
  private earlierLines = 0;
  private sawElement = false;

  constructor(handler: XmlHandler) {
    this.handler = handler;
  }

  write(piece: Buffer): void {
    this.waiting.push(piece);
    this.waitingBytes += piece.length;
    // An unfinished token is scanned again only once there is twice as much to scan, which keeps the work linear.
    if (this.waitingBytes >= this.tag.bytes.length - this.scanned) this.scan();
  }

  end(): void {
    if (this.waitingBytes > 0) this.scan();
    const inside = this.open.at(-1);
    if (inside) throw new GleanerError(`it is cut short: the XML ends inside <${inside}>`);
    if (!this.sawElement) throw new GleanerError("it is cut short: the XML has no element");
  }

  private scan(): void {
    const { tag, handler } = this;
    const rest = tag.bytes.subarray(this.scanned);
    if (rest.length > LIMITS.tokenBytes) throw this.fault(this.scanned, "a tag or text of over 64 MB");
    this.earlierLines += this.linesBefore(this.scanned);
    const pieces = rest.length > 0 ? [rest, ...this.waiting] : this.waiting;
    const bytes = pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
    this.waiting = [];
    this.waitingBytes = 0;
    tag.bytes = bytes;
    tag.latin1 = bytes.toString("latin1");
    const finder = tagFinder(bytes);
    tag.spans = finder.spans;
    for (this.scanned = 0; ; ) {
      const token = finder.next(this.scanned);
      const { start } = finder;
      if (token === TOKEN.incomplete) return;
      if (token === TOKEN.broken) throw this.fault(start, "a broken tag");
      const name = token === TOKEN.aside ? "" : finder.name(bytes);
      if (start > this.scanned && handler.wantsText) handler.text?.(tag.decode(this.scanned, start));
      const end = token === TOKEN.aside ? this.aside(start) : finder.end;
      this.scanned = end === INCOMPLETE ? start : end;
      if (end === INCOMPLETE) return;
      if (token === TOKEN.end) this.close(name, start);
      else if (token !== TOKEN.aside) {
        tag.spanCount = finder.spanCount;
        this.sawElement = true;
        handler.open(name, tag);
        if (token === TOKEN.empty) handler.close(name);
        else if (this.open.push(name) > LIMITS.nesting)
          throw this.fault(start, `elements nested over ${LIMITS.nesting} deep`);
      }
    }
  }

  private close(name: string, at: number): void {
    const expected = this.open.pop();
    if (name !== expected)
      throw this.fault(at, `</${name.slice(0, 40)}> where ${expected ? `</${expected}>` : "no end tag"} belongs`);
    this.handler.close(name);
  }

  /** A comment, processing instruction, CDATA section or document type. */
  private aside(start: number): number {
    const { latin1, bytes } = this.tag;
    const after = (ending: string): number => {
      const at = latin1.indexOf(ending, start + 2);
      return at < 0 ? INCOMPLETE : at + ending.length;
    };
    if (latin1.startsWith("<?", start)) return after("?>");
    if (latin1.startsWith("<!--", start)) return after("-->");
    if (!latin1.startsWith("<![", start)) return this.doctype(start);
    const end = after("]]>");
    if (end !== INCOMPLETE && this.handler.wantsText) {
      this.handler.text?.(bytes.toString("utf8", start + "<![CDATA[".length, end - "]]>".length));
    }
    return end;
  }

  private doctype(start: number): number {
    const { latin1, bytes } = this.tag;
    let inSubset = false;
    DOCTYPE_PART.lastIndex = start;
    for (let match = DOCTYPE_PART.exec(latin1); match; match = DOCTYPE_PART.exec(latin1)) {
      const [part] = match;
      if (part === '"' || part === "'" || part === "<!--") break;
      if (part === "[" || part === "]") inSubset = part === "[";
      if (part !== ">" || inSubset) continue;
      this.entities.declare(bytes.toString("utf8", start, match.index));
      return match.index + 1;
    }
    return INCOMPLETE;
  }

  private linesBefore(end: number): number {
    const { latin1 } = this.tag;
    let lines = 0;
    for (let at = latin1.indexOf("\n"); at >= 0 && at < end; at = latin1.indexOf("\n", at + 1)) lines++;
    return lines;
  }

  private fault(at: number, what: string): GleanerError {
    return new GleanerError(`its XML has ${what} on line ${this.earlierLines + this.linesBefore(at) + 1}`);
  }
}
