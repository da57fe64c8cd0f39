import fc from "fast-check";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { parseXml, textOf } from "./tree.ts";

const parse = (xml) => parseXml([Buffer.from(xml)]);
const escaped = fc
  .array(fc.constantFrom("a", " ", "ſ", "😀", "&amp;", "&lt;", "&#233;", "&#x1F600;", ">", "/", "="))
  .map((parts) => parts.join(""));
const { element } = fc.letrec((tie) => ({
  element: fc
    .record({
      name: fc.constantFrom("a", "x:b", "long-name.1", "ü"),
      attributes: fc.dictionary(
        fc.constantFrom("id", "ID", "x:n2"),
        fc.tuple(escaped, fc.constantFrom('"', "'"), fc.constantFrom("=", " = ")),
      ),
      content: fc.array(
        fc.oneof(
          { maxDepth: 3 },
          escaped,
          fc.constantFrom("<!-- <a> -->", "<![CDATA[<&>]]>", "<?pi > ?>"),
          tie("element"),
        ),
        { maxLength: 4 },
      ),
    })
    .map(({ name, attributes, content }) => {
      const written = Object.entries(attributes).map(
        ([key, [value, quote, equals]]) => `\n${key}${equals}${quote}${value}${quote}`,
      );
      return `<${name}${written.join("")}${content.length > 0 ? `>${content.join("")}</${name} >` : "/>"}`;
    }),
}));

test("well-formed XML is read as saxes reads it", async () => {
  const local = (name) => name.split(":").at(-1);
  const outline = (node) =>
    typeof node === "string"
      ? node
      : `[${node.name}${JSON.stringify(node.attributes)}${node.content.map(outline).join("")}]`;
  await fc.assert(
    fc.asyncProperty(element, async (xml) => {
      let expected = "";
      const add = (text) => {
        expected += text;
      };
      const saxes = new SaxesParser();
      saxes.on("opentag", ({ name, attributes }) =>
        add(
          `[${local(name)}${JSON.stringify(Object.fromEntries(Object.entries(attributes).map(([key, value]) => [local(key), value])))}`,
        ),
      );
      saxes.on("closetag", () => add("]"));
      saxes.on("text", add);
      saxes.on("cdata", add);
      saxes.write(xml).close();
      expect(outline((await parse(xml)).content[0])).toBe(expected);
    }),
    { numRuns: 300 },
  );
});

test("a fault is given with its line, whichever chunk it is in", async () => {
  const chunks = ["<a>\n<b>\n", "</b>\n<c>", "\n</d></a>"].map((text) => Buffer.from(text));
  await expect(parseXml(chunks)).rejects.toThrow("its XML has </d> where </c> belongs on line 5");
});

test("a file's own entities and HTML's are expanded, and a stray ampersand stays", async () => {
  const xml = `<!DOCTYPE a SYSTEM "absent.dtd" [<!-- it's ] > --><!ENTITY one "x>&two;"><!ENTITY two 'y'>]><a>&one; &eacute; R&D &unknown;</a>`;
  expect(textOf(await parse(xml))).toBe("x>y é R&D &unknown;");
});

const multiplying = (levels, copies) =>
  `<!DOCTYPE a [<!ENTITY e0 "${"ha".repeat(500)}">${Array.from({ length: levels }, (_, at) => `<!ENTITY e${at + 1} "${`&e${at};`.repeat(copies)}">`).join("")}]><a>&e${levels};</a>`;

test.each([
  [multiplying(6, 20), /expand to over 16 MB/],
  [multiplying(9, 1), /nest more than 8 deep/],
  ['<!DOCTYPE a [<!ENTITY e "&e;">]><a>&e;</a>', /nest more than 8 deep/],
  ['<!DOCTYPE a [<!ENTITY e SYSTEM "chapter.xml">]><a>&e;</a>', /external entity &e;, which is never fetched/],
  ["<a>".repeat(1001), /nested over 1000 deep/],
])("limit %# gives a refusal", async (xml, cause) => {
  await expect(parse(xml)).rejects.toThrow(cause);
});
