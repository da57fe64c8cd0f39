import { GleanerError } from "../../errors.ts";
import { LIMITS } from "../limits.ts";
import { Entities } from "./entities.ts";
import { Tag } from "./tag.ts";

/** Names come without their prefix: producers disagree on namespaces far more than on names. */
export interface XmlHandler {
  open(name: string, tag: Tag): void;
  close(name: string): void;
  /** Text is decoded only while this is set. */
  wantsText?: boolean;
  text?(text: string): void;
}

const [SPACE, BANG, DOUBLE, SINGLE, SLASH, LESS, EQUALS, GREATER, QUESTION] = Buffer.from(` !"'/<=>?`);
const INCOMPLETE = -1;
const DOCTYPE_PART = /"[^"]*"|'[^']*'|<!--[\s\S]*?-->|<!--|["'[\]>]/g;
const NAME_SLOTS = 1024;
const names: ({ written: Buffer; local: string } | undefined)[] = new Array(NAME_SLOTS).fill(undefined);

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
    let at = 0;
    for (;;) {
      let start = at;
      while (start < bytes.length && bytes[start] !== LESS) start++;
      if (start + 1 >= bytes.length) break;
      if (start > at && handler.wantsText) handler.text?.(tag.decode(at, start));
      const next = bytes[start + 1];
      at = start;
      const end =
        next === SLASH
          ? this.endTag(start)
          : next === BANG || next === QUESTION
            ? this.aside(start)
            : this.startTag(start);
      if (end === INCOMPLETE) break;
      at = end;
    }
    this.scanned = at;
  }

  private startTag(start: number): number {
    const { tag } = this;
    const { bytes, spans } = tag;
    const { length } = bytes;
    const nameEnd = endOfName(bytes, start + 1);
    let count = 0;
    let at = nameEnd;
    for (;;) {
      while (at < length && bytes[at] <= SPACE) at++;
      if (at >= length) return INCOMPLETE;
      if (bytes[at] === GREATER || bytes[at] === SLASH) break;
      spans[count] = at;
      while (at < length && bytes[at] > GREATER) at++;
      at = endOfName(bytes, at);
      spans[count + 1] = at;
      while (at < length && (bytes[at] === EQUALS || bytes[at] <= SPACE)) at++;
      if (at >= length) return INCOMPLETE;
      const quote = bytes[at++];
      if (quote !== DOUBLE && quote !== SINGLE) throw this.fault(start, "an attribute without a quoted value");
      spans[count + 2] = at;
      while (at < length && bytes[at] !== quote) at++;
      spans[count + 3] = at++;
      count += 4;
    }
    const empty = bytes[at] === SLASH;
    if (empty && ++at >= length) return INCOMPLETE;
    if (bytes[at] !== GREATER || nameEnd === start + 1) throw this.fault(start, "a broken tag");
    const name = localName(bytes, start + 1, nameEnd);
    tag.spanCount = count;
    this.sawElement = true;
    this.handler.open(name, tag);
    if (empty) this.handler.close(name);
    else if (this.open.push(name) > LIMITS.nesting)
      throw this.fault(start, `elements nested over ${LIMITS.nesting} deep`);
    return at + 1;
  }

  private endTag(start: number): number {
    const { bytes } = this.tag;
    const nameEnd = endOfName(bytes, start + 2);
    let at = nameEnd;
    while (at < bytes.length && bytes[at] <= SPACE) at++;
    if (at >= bytes.length) return INCOMPLETE;
    if (bytes[at] !== GREATER) throw this.fault(start, "a broken tag");
    const name = localName(bytes, start + 2, nameEnd);
    const expected = this.open.pop();
    if (name !== expected)
      throw this.fault(start, `</${name.slice(0, 40)}> where ${expected ? `</${expected}>` : "no end tag"} belongs`);
    this.handler.close(name);
    return at + 1;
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

function endOfName(bytes: Buffer, start: number): number {
  let at = start;
  for (; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte <= GREATER && (byte <= SPACE || byte >= LESS || byte === SLASH)) break;
  }
  return at;
}

function localName(bytes: Buffer, start: number, end: number): string {
  let hash = 0;
  for (let at = start; at < end; at++) hash = (hash * 31 + bytes[at]) & (NAME_SLOTS - 1);
  const known = names[hash];
  if (known?.written.length === end - start) {
    let at = start;
    while (at < end && bytes[at] === known.written[at - start]) at++;
    if (at === end) return known.local;
  }
  const written = Buffer.from(bytes.subarray(start, end));
  // A string that has been a property key is interned, so handlers compare it by address.
  const [local] = Object.keys({ [written.toString("utf8", written.indexOf(":") + 1)]: true });
  names[hash] = { written, local };
  return local;
}
