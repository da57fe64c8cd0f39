import { growTo, type KernelMemory, loadKernel } from "../../basics/kernel.ts";

/** What `next` found, as tags.as.ts numbers it. An aside is a comment, instruction, CDATA section or document type. */
export const TOKEN = { incomplete: 0, start: 1, empty: 2, end: 3, aside: 4, broken: 5 } as const;

interface TagKernel extends Record<"found" | "spans" | "input", { value: number }> {
  memory: KernelMemory;
  begin(size: number): void;
  next(from: number): number;
}

const SPARE_BYTES = 128;

/** Steps through the tags of one piece of XML at a time. */
class TagFinder {
  /** The attributes of the last tag: where each name starts and ends, and where its value does. */
  spans = new Int32Array(0);
  readonly next: TagKernel["next"];
  private readonly kernel = loadKernel<TagKernel>("tags");
  private readonly names: string[] = new Array(1024).fill("");
  private found = new Int32Array(0);

  constructor() {
    this.next = this.kernel.next;
  }

  begin(bytes: Buffer): void {
    const { memory, input, found, spans } = this.kernel;
    growTo(memory, input.value + bytes.length + SPARE_BYTES);
    new Uint8Array(memory.buffer).set(bytes, input.value);
    this.found = new Int32Array(memory.buffer, found.value, 8);
    this.spans = new Int32Array(memory.buffer, spans.value);
    this.kernel.begin(bytes.length);
  }

  get start(): number {
    return this.found[0];
  }

  get end(): number {
    return this.found[1];
  }

  get spanCount(): number {
    return this.found[6];
  }

  /** Without its prefix. It must be asked for after every tag. */
  name(bytes: Buffer): string {
    const { found, names } = this;
    if (found[5]) {
      const written = bytes.toString("utf8", found[2], found[3]);
      // A string that has been a property key is interned, so handlers compare it by address.
      [names[found[4]]] = Object.keys({ [written.slice(written.indexOf(":") + 1)]: true });
    }
    return names[found[4]];
  }
}

let finder: TagFinder | undefined;

/** One serves the whole thread, since a piece is scanned without a pause. */
export function tagFinder(bytes: Buffer): TagFinder {
  finder ??= new TagFinder();
  finder.begin(bytes);
  return finder;
}
