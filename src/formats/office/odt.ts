import { GleanerError } from "../../basics/errors.ts";
import { bufferBytes } from "../../sources/archives/bytes.ts";
import { listZip } from "../../sources/archives/zip.ts";
import type { Document, FormatInput } from "../format.ts";
import { child, descendants, type Element, parseXml } from "../xml/tree.ts";
import { typedDocument } from "./typed-text.ts";

const IGNORED = new Set(["annotation", "tracked-changes", "note-citation", "binary-data"]);
const SPACES: ReadonlyMap<string, string> = new Map(Object.entries({ s: " ", tab: "\t", "line-break": "\n" }));

/** An OpenDocument text, with its footnotes at the end. */
export async function* readOdt(input: FormatInput): AsyncGenerator<Document> {
  const member = (await listZip(bufferBytes(await input.bytes()))).find(({ name }) => name === "content.xml");
  if (!member) throw new GleanerError("it lacks its file content.xml");
  const content = await parseXml(member.chunks(), { ignored: IGNORED });
  const breaking = new Set(
    descendants(content, "style")
      .filter((style) => child(style, "paragraph-properties")?.attributes["break-before"] === "page")
      .map(({ attributes }) => attributes.name),
  );
  const notes: string[] = [];
  const textIn = ({ name, attributes, content: nodes }: Element, isInParagraph = false): string => {
    const isParagraph = name === "p" || name === "h";
    const keepsText = isParagraph || (isInParagraph && name !== "note");
    const text = nodes
      .map((node) =>
        typeof node !== "string" ? textIn(node, keepsText) : keepsText ? node.replace(/[ \t\r\n]+/g, " ") : "",
      )
      .join("");
    if (name === "note") notes.push(text);
    if (isParagraph) return `${breaking.has(attributes["style-name"]) ? "\f" : ""}${text}\n`;
    return name === "note" ? "" : (SPACES.get(name) ?? text);
  };
  yield typedDocument(
    descendants(content, "body")
      .map((body) => textIn(body))
      .join("") + notes.join(""),
  );
}
