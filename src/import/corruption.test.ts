import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { scratchFolder, scratchProject, writeFiles } from "../../test/gleaner.fixture.ts";
import { importSources } from "./import-sources.ts";

const picture = () => sharp(readFileSync("docs/workbench.png")).resize(64, 48);
const cells = [
  ["id", "title"],
  ["a", "Reise, nach Süden"],
];

const MAKERS = {
  txt: () => Buffer.from("Wir fuhren nach Süden.\fUnd kamen zurück."),
  csv: () => Buffer.from('id,title,year\na,"Reise, nach Süden",1785\nb,Predigt,1790\n'),
  tsv: () => Buffer.from('id\ttitle\na\t"Reise\nb\tPredigt\n'),
  xlsx: () => writeWorkbook(cells.map((row) => row.map((value) => ({ value })))).toBuffer(),
  xml: () => Buffer.from('<dc xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Reise</dc:title></dc>'),
  jpg: () => picture().jpeg().toBuffer(),
  png: () => picture().png().toBuffer(),
  tif: () => picture().tiff({ compression: "lzw" }).toBuffer(),
  webp: () => picture().webp().toBuffer(),
};

test.each(Object.keys(MAKERS))("cut and corrupted .%s files are each read or named, and stop nothing", async (kind) => {
  const whole = await MAKERS[kind]();
  const position = fc.nat(whole.length - 1);
  const damage = fc.tuple(
    fc.option(position, { freq: 2 }),
    fc.array(fc.tuple(position, fc.nat(255)), { maxLength: 4 }),
  );
  const folder = scratchFolder({ [`files/whole.${kind}`]: whole });
  for (const [number, [cut, changes]] of fc.sample(damage, 60).entries()) {
    const bytes = Buffer.from(whole);
    for (const [at, byte] of changes) bytes[at] = byte;
    writeFiles(folder, { [`files/${number}.${kind}`]: bytes.subarray(0, cut ?? undefined) });
  }
  const { read, skipped, newItems } = await importSources(scratchProject(folder), [join(folder, "files")]);
  expect(read + skipped.length).toBe(61);
  expect(newItems).toBeGreaterThan(0);
  const isProgramFault = ({ problem }) =>
    /cannot read prop|is not a function|is not iterable/i.test(problem) && !/xlsx/.test(problem);
  expect(skipped.filter((file) => file.location.includes("whole") || isProgramFault(file))).toEqual([]);
});
