import type { Entities } from "./entities.ts";

const ZERO = 0x30;
const NINE = 0x39;
const AMPERSAND = 0x26;
const COLON = 0x3a;
/** V8 copies a shorter slice; a longer one would keep the whole piece of the file alive. */
const SHORTEST_SHARED_SLICE = 13;

/** The start tag that the scanner is at. Nothing becomes a string until it is asked for. */
export class Tag {
  bytes: Buffer = Buffer.alloc(0);
  /** The same bytes, one character each: slicing it is far cheaper than decoding. */
  latin1 = "";
  /** For each attribute: where its name starts and ends, and where its value does. */
  spans = new Int32Array(0);
  spanCount = 0;
  private readonly entities: Entities;

  constructor(entities: Entities) {
    this.entities = entities;
  }

  get(name: string): string | undefined {
    const at = this.find(name);
    return at < 0 ? undefined : this.decode(this.spans[at + 2], this.spans[at + 3]);
  }

  /** Zero where the attribute is absent or no number. */
  number(name: string): number {
    const at = this.find(name);
    if (at < 0) return 0;
    const { bytes } = this;
    const end = this.spans[at + 3];
    let value = 0;
    for (let digit = this.spans[at + 2]; digit < end; digit++) {
      const byte = bytes[digit];
      if (byte < ZERO || byte > NINE) return Number.parseFloat(this.latin1.slice(this.spans[at + 2], end)) || 0;
      value = value * 10 + byte - ZERO;
    }
    return value;
  }

  /** Every attribute, by its name without prefix. */
  all(): Record<string, string> {
    const attributes: Record<string, string> = {};
    const { spans, bytes } = this;
    for (let at = 0; at < this.spanCount; at += 4) {
      let start = spans[at + 1];
      while (start > spans[at] && bytes[start - 1] !== COLON) start--;
      attributes[this.latin1.slice(start, spans[at + 1])] = this.decode(spans[at + 2], spans[at + 3]);
    }
    return attributes;
  }

  decode(start: number, end: number): string {
    const { bytes } = this;
    let plain = end - start < SHORTEST_SHARED_SLICE;
    for (let at = start; plain && at < end; at++) plain = bytes[at] < 0x80 && bytes[at] !== AMPERSAND;
    return plain ? this.latin1.slice(start, end) : this.entities.expand(bytes.toString("utf8", start, end));
  }

  private find(name: string): number {
    const { spans, bytes } = this;
    for (let at = 0; at < this.spanCount; at += 4) {
      const start = spans[at];
      if (spans[at + 1] - start !== name.length) continue;
      let same = 0;
      while (same < name.length && bytes[start + same] === name.charCodeAt(same)) same++;
      if (same === name.length) return at;
    }
    return -1;
  }
}
