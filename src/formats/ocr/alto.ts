import { GleanerError } from "../../basics/errors.ts";
import type { Box, Document, FormatInput } from "../format.ts";
import { scanXml } from "../xml/scan.ts";
import type { XmlHandler } from "../xml/scanner.ts";
import type { Tag } from "../xml/tag.ts";
import { boxBetween, type OcrBlock } from "./compose-page.ts";
import { PageCollector } from "./page-collector.ts";

const CLOSING_PUNCTUATION = /^[.,;:!?)\]]+$/;

/** ALTO 1 to 4, in any namespace or none. */
export async function* readAlto(input: FormatInput): AsyncGenerator<Document> {
  const handler = new AltoHandler(input.textOnly ?? false);
  await scanXml(input.chunks(), handler);
  const { pages } = handler.collector;
  if (pages.length === 0) throw new GleanerError("it is ALTO without a <Page>");
  yield { record: {}, pages };
}

class AltoHandler implements XmlHandler {
  readonly collector: PageCollector;
  private readonly textOnly: boolean;
  /** Some producers write no SP at all, and then its absence means nothing. */
  private marksSpaces = false;
  private afterSpace = true;
  private readonly readingOrder = new Map<string | undefined, number>();
  private readonly places = new Map<OcrBlock, number>();
  private composedPlace: number | undefined;

  constructor(textOnly: boolean) {
    this.textOnly = textOnly;
    this.collector = new PageCollector(textOnly);
  }

  open(name: string, tag: Tag): void {
    const { collector } = this;
    if (name === "String") this.addWord(tag);
    else if (name === "SP") {
      this.marksSpaces = true;
      this.afterSpace = true;
    } else if (name === "TextLine") {
      collector.startLine(this.boxOf(tag));
      this.afterSpace = true;
    } else if (name === "HYP") {
      const last = collector.line?.words.at(-1);
      if (last) last.half = "first";
    } else if (name === "TextBlock") {
      const block = collector.startBlock();
      const place = this.readingOrder.get(tag.get("ID")) ?? this.composedPlace;
      if (place !== undefined) this.places.set(block, place);
    } else if (name === "ComposedBlock")
      this.composedPlace = this.readingOrder.get(tag.get("ID")) ?? this.composedPlace;
    else if (name === "ElementRef") {
      for (const id of tag.get("REF")?.split(" ") ?? []) this.readingOrder.set(id, this.readingOrder.size);
    } else if (name === "Page") collector.startPage(tag.number("WIDTH"), tag.number("HEIGHT"));
  }

  close(name: string): void {
    const { collector, places } = this;
    if (name === "TextLine") collector.endLine();
    else if (name === "ComposedBlock") this.composedPlace = undefined;
    else if (name === "Page") {
      const last = this.readingOrder.size;
      if (places.size > 0)
        collector.blocks.sort((one, other) => (places.get(one) ?? last) - (places.get(other) ?? last));
      places.clear();
      collector.endPage();
    }
  }

  private addWord(tag: Tag): void {
    const text = tag.get("CONTENT")?.trim() ?? "";
    const substitution = tag.get("SUBS_TYPE");
    const half = substitution === "HypPart1" ? "first" : substitution === "HypPart2" ? "second" : undefined;
    this.collector.add({
      text,
      box: this.boxOf(tag),
      glued: this.marksSpaces && !this.afterSpace && CLOSING_PUNCTUATION.test(text),
      half,
      whole: half === "first" ? tag.get("SUBS_CONTENT") : undefined,
    });
    this.afterSpace = false;
  }

  private boxOf(tag: Tag): Box | undefined {
    if (this.textOnly) return undefined;
    const box = { x: tag.number("HPOS"), y: tag.number("VPOS"), w: tag.number("WIDTH"), h: tag.number("HEIGHT") };
    if (box.w < 0 || box.h < 0) return boxBetween(box.x, box.y, box.x + box.w, box.y + box.h);
    return box.x || box.y || box.w || box.h ? box : undefined;
  }
}
