import { join } from "node:path";
import { expect, test } from "vitest";
import { collection } from "../import.fixture.ts";

const ATTACHMENTS = { "lib/files/1/Full Text.txt": "over the sea", "lib/files/2/Full Text.txt": "flour and milk" };
const both = (record) => record("Voyage", 1) + record("Cook", 2);

test.each(
  Object.entries({
    "zotero.csv": `Key,Title,File Attachments\n${both((title, n) => `K${title},${title},C:\\Users\\a\\Zotero\\files\\${n}\\Full Text.txt; C:\\a\\page.html\n`)}`,
    "zotero.bib": both(
      (title, n) => `@book{K${title}, title = {${title}}, file = {Full Text:files/${n}/Full Text.txt:text/plain}}\n`,
    ),
    "zotero.ris": both((title, n) => `TY  - BOOK\nTI  - ${title}\nL1  - files/${n}/Full Text.txt\nER  - \n`),
    "endnote.enw": both((title, n) => `%0 Book\n%T ${title}\n%> internal-pdf://${n}/Full Text.txt\n\n`),
    "zotero.rdf": `<rdf:RDF>${both((title, n) => `<bib:Book><z:itemType>book</z:itemType><dc:title>${title}</dc:title><link:link rdf:resource="#${n}"/></bib:Book><z:Attachment rdf:about="#${n}"><z:itemType>attachment</z:itemType><rdf:resource rdf:resource="files/${n}/Full Text.txt"/></z:Attachment>`)}</rdf:RDF>`,
    "harvest.jsonl": both((title, n) => `${JSON.stringify({ title, text: `./files/${n}/Full Text.txt` })}\n`),
  }),
)("%s meets its files, alone, in their folder and as their catalogue", async (name, content) => {
  for (const [sources, isCatalogue] of [[[`lib/${name}`]], [["lib"]], [["lib/files"], true]]) {
    const { add, items, text, folder } = collection({ ...ATTACHMENTS, [`lib/${name}`]: content });
    const options = { catalogues: isCatalogue ? [join(folder, "lib", name)] : [] };
    expect(await add(sources, options)).toMatchObject({ newItems: 2, skipped: [] });
    const read = await Promise.all(items().map(async ({ id, title }) => [title, await text(id)]));
    expect(read).toEqual([
      ["Voyage", "over the sea"],
      ["Cook", "flour and milk"],
    ]);
    expect(await add(sources, options)).toMatchObject({ read: 0 });
  }
});

test("a catalogue brings no file from far away or from a hidden folder", async () => {
  const paths = ["../../far.txt", ".keys/a.txt", "../.keys/a.txt", "../texts/near.txt"];
  const files = { "far.txt": "far", "a/b/.keys/a.txt": "key", "a/.keys/a.txt": "key", "a/texts/near.txt": "near by" };
  const { add, items } = collection({
    ...files,
    "a/b/list.csv": `title,path\n${paths.map((path, at) => `T${at},${path}\n`).join("")}`,
  });
  await add(["a/b/list.csv"]);
  expect(items().map(({ has_text }) => has_text)).toEqual([0, 0, 0, 1]);
});

test("Project Gutenberg's catalogue finds each spelling of a file, and its release date is no year", async () => {
  const { add, items, folder } = collection({
    "t/pg11.txt": "one book",
    "t/12-0.txt": "another",
    "t/pg13.txt":
      "The Project Gutenberg eBook of Three\n\nTitle: Three\n       and more\n\nRelease date: May 1, 2004 [eBook #13]\n\nwords",
    "pg_catalog.csv": "Text#,Type,Issued,Title\n11,Text,2004-05-01,One\n12,Text,2004-05-01,Two\n",
  });
  await add(["t"], { catalogues: [join(folder, "pg_catalog.csv")] });
  expect(items()).toMatchObject(["Two", "One", "Three and more"].map((title) => ({ title, year: null, date: null })));
});
