import { GleanerError } from "../../basics/errors.ts";
import type { CatalogueRecord, Document, FormatInput } from "../format.ts";
import { LIMITS } from "../limits.ts";
import { boxBetween, composePage, type OcrBlock, type OcrLine, wordsOf } from "../ocr/compose-page.ts";
import { recordOf } from "../records/record.ts";
import { child, children, descendants, type Element, parseXml, rawText, textOf } from "../xml/tree.ts";

const WORD = /^(?:wd|pageWord|articleWord)$/;

/** Gale's newspaper issues and books, which give each word with its box, or each page or article as `ocrText`. */
export async function* readGale(input: FormatInput): AsyncGenerator<Document> {
  const [root] = children(await parseXml(input.chunks()));
  const issues = descendants(root, "issue").filter((issue) => child(issue, "page") ?? child(issue, "article"));
  for (const whole of issues.length > 0 ? issues : [root]) {
    const record = describe(whole);
    const pages = Array.from(blocksByPage(whole), (blocks = []) =>
      composePage(blocks, { width: 0, height: 0 }, input.textOnly),
    );
    const hasBoxes = descendants(whole, "ocrText").length === 0;
    const stem = input.name.replace(/(?:_(?:Issue|Text|PageText|DocMetadata))?\.xml$/i, "");
    const id = issues.length > 1 ? record.id : stem;
    // Newer deliveries have a file that describes the item, and another with its text.
    if (!pages.some(({ text }) => text))
      yield { record: { ...record, id, aliases: record.id ? [record.id] : undefined } };
    else yield { id, record, pages: hasBoxes ? pages : pages.map(({ text }) => ({ text })) };
  }
}

function describe(whole: Element): CatalogueRecord {
  const head = {
    ...whole,
    content: children(whole).filter(({ name }) => !/^(?:page|article|artInfo|text)$/.test(name)),
  };
  const of = (...names: string[]): string[] => names.flatMap((name) => descendants(head, name).map(textOf));
  const authors = descendants(head, "author").map((author) =>
    textOf(child(author, "marcName") ?? child(author, "composed") ?? author),
  );
  return recordOf({
    id: of("PSMID", "documentID", "id"),
    aliases: of("ESTCID"),
    title: of("fullTitle", "displayTitle", "normalisedTitle", "title", "jn", "newspaperID"),
    authors,
    // A book's date is its year with 0101 added.
    dates: [
      ...of("pf", "searchableDateStart", "normalisedDate").map((date) => date.replaceAll(".", "-")),
      ...of("imprintYear", "pubDateStart", "pubDate", "da").map((date) => date.replace(/^(\d{4})\d{4}$/, "$1")),
    ],
    languages: of("language"),
    subjects: of("locSubject"),
    fields: {
      place: of("imprintCity", "publicationPlace"),
      publisher: of("imprintPublisher"),
      volume: of("volNum", "currentVolume"),
      issue: of("is"),
    },
  });
}

/** An article stands under the page where it begins, and `pg` says on which page each stretch of it lies. */
function blocksByPage(whole: Element): (OcrBlock[] | undefined)[] {
  const pages: OcrBlock[][] = [];
  let pageElements = 0;
  let current = 0;
  const turnTo = (number: number): void => {
    if (number > LIMITS.ocrPages) throw new GleanerError("it has over 100,000 pages; split it");
    if (Number.isInteger(number) && number > 0) current = number - 1;
    pages[current] ??= [];
  };
  const visit = (element: Element): void => {
    const { name, attributes } = element;
    if (name === "page") turnTo(++pageElements);
    else if (name === "article") turnTo(Number(child(element, "pi")?.attributes.pgref ?? pageElements));
    else if (name === "artInfo") turnTo(Number(/-(\d{4})-\d{3}$/.exec(attributes.id ?? "")?.[1]));
    else if (name === "pg") turnTo(Number(attributes.pgref));
    const words = children(element).filter((inner) => WORD.test(inner.name));
    const lines =
      name === "ocrText"
        ? rawText(element)
            .split("\n")
            .map((line) => ({ words: wordsOf(line) }))
        : linesOf(words);
    if (lines.length > 0) {
      turnTo(current + 1);
      pages[current].push(lines);
    }
    for (const inner of children(element)) if (!WORD.test(inner.name)) visit(inner);
  };
  visit(whole);
  return pages;
}

/** Lines are not marked. One ends where the next word lies further left, or wholly lower. */
function linesOf(words: readonly Element[]): OcrLine[] {
  const lines: OcrLine[] = [];
  for (const word of words.filter(textOf)) {
    const [left, top, right, bottom] = (word.attributes.pos ?? word.attributes.coord ?? "").split(",").map(Number);
    const box = Number.isFinite(left + top + right + bottom) ? boxBetween(left, top, right, bottom) : undefined;
    const before = lines.at(-1)?.words.at(-1)?.box;
    if (lines.length === 0 || (box && before && (box.x < before.x || box.y > before.y + before.h)))
      lines.push({ words: [] });
    lines[lines.length - 1].words.push({ text: textOf(word), box });
  }
  return lines;
}
