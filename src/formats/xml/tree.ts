import { GleanerError } from "../../basics/errors.ts";
import { LIMITS } from "../limits.ts";
import type { Chunks } from "../text-pieces.ts";
import { markupPieces } from "./scan.ts";
import { type XmlHandler, XmlScanner } from "./scanner.ts";
import type { Tag } from "./tag.ts";

export interface Element {
  name: string;
  attributes: Record<string, string>;
  content: (Element | string)[];
}

export interface TreeOptions {
  /** The outermost elements to build; by default the root. */
  wanted?: (name: string) => boolean;
  /** Elements to leave out, with all that they hold. */
  ignored?: ReadonlySet<string>;
  lowerCase?: boolean;
}

class TreeBuilder implements XmlHandler {
  readonly finished: Element[] = [];
  wantsText = false;
  private readonly path: Element[] = [];
  private ignoredDepth = 0;
  private elements = 0;
  private readonly options: TreeOptions;

  constructor(options: TreeOptions) {
    this.options = options;
  }

  open(name: string, tag: Tag): void {
    const { wanted, ignored, lowerCase } = this.options;
    if (this.ignoredDepth > 0 || ignored?.has(name)) this.ignoredDepth++;
    else if (this.path.length > 0 || !wanted || wanted(name)) {
      const element: Element = { name: lowerCase ? name.toLowerCase() : name, attributes: tag.all(), content: [] };
      if (lowerCase) {
        for (const [key, value] of Object.entries(element.attributes)) element.attributes[key.toLowerCase()] = value;
      }
      this.elements = this.path.length > 0 ? this.elements + 1 : 1;
      if (this.elements > LIMITS.treeElements)
        throw new GleanerError("it has a text or record of over 3 million elements; split it");
      this.path.at(-1)?.content.push(element);
      this.path.push(element);
    }
    this.wantsText = this.ignoredDepth === 0 && this.path.length > 0;
  }

  close(): void {
    if (this.ignoredDepth > 0) this.ignoredDepth--;
    else {
      const element = this.path.pop();
      if (element && this.path.length === 0) this.finished.push(element);
    }
    this.wantsText = this.ignoredDepth === 0 && this.path.length > 0;
  }

  text(text: string): void {
    this.path[this.path.length - 1].content.push(text);
  }
}

/** The wanted elements, some at a time, so that a file of any size takes no more memory than they do. */
export async function* elementBatches(chunks: Chunks, options: TreeOptions = {}): AsyncGenerator<Element[]> {
  const builder = new TreeBuilder(options);
  const scanner = new XmlScanner(builder);
  try {
    for await (const piece of markupPieces(chunks)) {
      scanner.write(piece);
      yield builder.finished.splice(0);
    }
    scanner.end();
  } catch (fault) {
    yield builder.finished;
    throw fault;
  }
  yield builder.finished;
}

export async function parseXml(chunks: Chunks, options: TreeOptions = {}): Promise<Element> {
  const document: Element = { name: "", attributes: {}, content: [] };
  for await (const batch of elementBatches(chunks, options)) for (const root of batch) document.content.push(root);
  return document;
}

export function children(parent: Element | undefined, name?: string): Element[] {
  const content = parent?.content ?? [];
  return content.filter((node): node is Element => typeof node !== "string" && (!name || node.name === name));
}

/** The first element along a path of children. */
export function child(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((element, name) => children(element, name)[0], parent);
}

/** The outermost elements below `parent` that have one of the names, in the file's order. */
export function descendants(parent: Element | undefined, ...names: string[]): Element[] {
  const found: Element[] = [];
  const visit = (element: Element): void => {
    for (const node of element.content) {
      if (typeof node === "string") continue;
      if (names.includes(node.name)) found.push(node);
      else visit(node);
    }
  };
  if (parent) visit(parent);
  return found;
}

export function rawText(node: Element | string | undefined): string {
  if (typeof node !== "object") return node ?? "";
  return node.content.length === 1 ? rawText(node.content[0]) : node.content.map(rawText).join("");
}

/** All the text within an element, on one line. */
export function textOf(element: Element | undefined): string {
  return rawText(element).replace(/\s+/g, " ").trim();
}
