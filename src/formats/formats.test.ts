import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { GleanerError } from "../basics/errors.ts";
import { pagesOf } from "../content/documents.ts";
import { formats } from "./formats.ts";
import { formatOf, inputOf } from "./read-documents.ts";
import { RECORDS, readBytes, readOne, SAMPLES, TEXTS } from "./samples.fixture.ts";

const nameOfFormat = (name, content) => formatOf(Buffer.from(content), name).name;

test.each(Object.entries(TEXTS))("%s gives its text", async (name, content) => {
  expect(pagesOf(await readOne(content, name)).map(({ text }) => text)).toEqual(["Wir fuhren\nnach Süden"]);
});

test.each(["alto.xml", "page.xml", "hocr.html", "abbyy.xml", "djvu.xml"])("%s gives its line boxes", async (name) => {
  expect((await readOne(TEXTS[name])).pages[0].layout).toMatchObject({
    width: 1000,
    height: 2000,
    lines: [
      { text: "Wir fuhren", x: 0, y: 0, w: 190, h: 40 },
      { text: "nach Süden", x: 0, y: 50, w: 190, h: 40 },
    ],
  });
});

test.each(Object.entries(RECORDS))("%s gives its record", async (name, content) => {
  const records = (await readBytes(Buffer.from(content), name)).map(({ record }) => record);
  expect(records).toMatchObject([
    { id: expect.stringMatching(/voyage$/), title: "Reise nach Süden", year: 1790, language: "de" },
  ]);
});

test("the samples cover every format that has no tests of its own", () => {
  const covered = new Set(Object.entries(SAMPLES).map(([name, content]) => nameOfFormat(name, content)));
  const uncovered = new Set(formats.map(({ name }) => name).filter((name) => !covered.has(name)));
  expect([...uncovered]).toEqual(["image", "Parquet", "Word", "ODT", "Dublin Core", "unknown", "plain text"]);
});

test.each(["<p>A page</p> of a book", "[Illustration]", "{1} In the beginning", "12345 men sailed", "<metadata> none"])(
  "a book that begins %s is plain text",
  (text) => expect(nameOfFormat("book.txt", text)).toBe("plain text"),
);

test.each([
  ["scan.pdf", "<html><body>404</body></html>", /what its extension says/],
  ["odd.txt", Buffer.from("\x1bN\x80", "latin1"), /encoding is not known/],
  ["notes.xml", "<notes/>", /of no kind/],
  ["other.json", '{"a": 1}', /none of its columns \(a\)/],
  ["notes.txt", "<doc id='1'>\nWe sailed.\n</doc>\n", /markup that begins with <doc>/],
  ["paper.txt", "% Draft\n\\documentclass{article}", /LaTeX/],
  ["list.txt", '["a", "b"]', /JSON/],
  ["aleph.txt", "000000001 FMT   L BK\n000000001 LDR   L 00000nam", /library records/],
  ["rows.txt", "a1\tReise\t1790\na2\tPredigt\t1791\na3\tLieder\t1792\n", /no row of it names/],
  ["pandoc.yaml", '---\nnocite: "[@*]"\nreferences:\n- author:\n  - family: Roe', /references in YAML/],
  ["graph.txt", "@prefix dc: <http://purl.org/dc/terms/> .", /Turtle/],
  ["found.txt", "Title: One\nAuthor: A\nYear: 1790\n\nTitle: Two\nAuthor: B\n", /list of references/],
  ["reply.xml", '<OAI-PMH><error code="badVerb">No.</error></OAI-PMH>', /badVerb: No/],
])("%s is refused, not taken for a book", async (name, content, cause) => {
  await expect(readOne(content, name)).rejects.toThrow(cause);
});

test("many empty lines near a file's start take no time to pass", () => {
  expect(nameOfFormat("book.txt", `A${"\n".repeat(3000)}voyage`)).toBe("plain text");
});

test("a table that quotes another format is a table", () => {
  expect(nameOfFormat("rows.csv", 'id,note\n1,"\nTY  - BOOK"')).toBe("table");
});

test("XML and HTML are read in the encoding that they were saved in", async () => {
  const declared = (encoding) => TEXTS["alto.xml"].replace('"1.0"', `"1.0" encoding="${encoding}"`);
  for (const bytes of [
    iconv.encode(declared("macintosh"), "macintosh"),
    iconv.encode(declared("UTF-16"), "utf16be", { addBOM: true }),
    iconv.encode(declared("UTF-8"), "utf16le", { addBOM: true }),
    iconv.encode(declared("UTF-32"), "utf32be", { addBOM: true }),
    iconv.encode(declared("ISO-8859-1"), "utf8", { addBOM: true }),
    iconv.encode(TEXTS["book.html"].replace("<title>", "<meta charset=cp850><title>"), "cp850"),
  ]) {
    expect((await readOne(bytes)).pages[0].text).toBe("Wir fuhren\nnach Süden");
  }
});

describe.each(Object.entries(SAMPLES))("%s", (name, content) => {
  const bytes = Buffer.from(content);
  const position = fc.nat(bytes.length - 1);
  const read = async (chunks) => {
    const faults = [];
    const documents = [];
    const input = {
      ...inputOf(Buffer.concat(chunks), name),
      chunks: () => chunks,
      onFault: (cause) => faults.push(cause),
    };
    try {
      for await (const document of (await formatOf(bytes, name).load())(input)) documents.push(document);
    } catch (error) {
      if (!(error instanceof GleanerError)) throw error;
      faults.push(error.message);
    }
    return { documents, faults };
  };

  test("reads the same in whatever chunks it comes", async () => {
    const whole = await read([bytes]);
    await fc.assert(
      fc.asyncProperty(fc.uniqueArray(position, { maxLength: 12 }), async (cuts) => {
        const ends = [...cuts.sort((one, other) => one - other), bytes.length];
        expect(await read(ends.map((end, at) => bytes.subarray(ends[at - 1] ?? 0, end)))).toEqual(whole);
      }),
      { numRuns: 25 },
    );
  });

  test("when cut, is named or loses nothing", async () => {
    const whole = await read([bytes]);
    // These formats have no mark at their end.
    const mayEndAnywhere = /\.(mrk|txt|html|enw|nbib|[ct]sv)$/.test(name);
    await fc.assert(
      fc.asyncProperty(position, async (end) => {
        const { documents, faults } = await read([bytes.subarray(0, end + 1)]);
        if (faults.length === 0 && !mayEndAnywhere) expect(documents).toEqual(whole.documents);
      }),
    );
  });

  test("when corrupted, gives documents or a cause", async () => {
    const change = fc.record({
      at: position,
      length: fc.nat(12),
      from: position,
      noise: fc.uint8Array({ maxLength: 3 }),
      copied: fc.nat(60),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(change, { minLength: 1, maxLength: 4 }), async (changes) => {
        const corrupt = changes.reduce(
          (file, { at, length, from, noise, copied }) =>
            Buffer.concat([
              file.subarray(0, at),
              copied % 2 ? noise : file.subarray(from, from + copied),
              file.subarray(at + length),
            ]),
          bytes,
        );
        for (const { record, pages = [] } of (await read([corrupt])).documents) {
          expect(record).toBeTypeOf("object");
          for (const { text } of pages) expect(text).toBeTypeOf("string");
        }
      }),
      { numRuns: 200 },
    );
  });
});

test("JSON of the right kind but any shape gives documents or a cause", async () => {
  const replace = (value, path, replacement) => {
    const keys = typeof value === "object" && value !== null ? Object.keys(value) : [];
    if (path.length === 0 || keys.length === 0) return replacement;
    const key = keys[path[0] % keys.length];
    return Object.assign(value, { [key]: replace(value[key], path.slice(1), replacement) });
  };
  const samples = Object.keys(RECORDS).filter((name) => name.endsWith(".json"));
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...samples),
      fc.array(fc.nat(), { minLength: 1 }),
      fc.jsonValue(),
      async (name, path, value) => {
        const result = await readOne(JSON.stringify(replace(JSON.parse(RECORDS[name]), path, value)), name).catch(
          (error) => error,
        );
        if (result instanceof Error) expect(result).toBeInstanceOf(GleanerError);
      },
    ),
    { numRuns: 1000 },
  );
});
