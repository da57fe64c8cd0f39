import type { CatalogueRecord } from "../format.ts";
import { child, children, type Element, rawText } from "../xml/tree.ts";
import { describeMarc, type MarcField } from "./marc-record.ts";

export function isMarcXml(element: Element): boolean {
  return element.content.some(
    (node) => typeof node !== "string" && /^(?:leader|controlfield|datafield)$/.test(node.name),
  );
}

/** A `record` of MARCXML or MarcXchange. */
export function describeMarcXml(record: Element): CatalogueRecord | undefined {
  if (/holdings|authority/i.test(record.attributes.type ?? "")) return undefined;
  const fields = children(record).map(
    (field): MarcField => ({
      tag: field.attributes.tag,
      kind: field.attributes.ind2,
      subfields:
        field.name === "controlfield"
          ? [["", rawText(field)]]
          : children(field).map((subfield) => [subfield.attributes.code || "?", rawText(subfield)]),
    }),
  );
  return describeMarc(rawText(child(record, "leader")), fields);
}
