import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { writeNewspapers } from "../../../demo/newspaper.ts";
import { area, sharedArea } from "../../image/boxes.ts";

/** Typeset pages for a whole test file, which its tests must not change. */
export async function typesetPages(count) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "gleaner-test-")));
  afterAll(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  const pages = await writeNewspapers(folder, { pages: count });
  return { folder, images: join(folder, "images"), catalogue: join(folder, "catalogue.csv"), pages };
}

export function isSameBox(one, other) {
  const [first, second] = [one, other].map(({ x, y, w, h }) => ({ x: +x, y: +y, w: +w, h: +h }));
  const shared = sharedArea(first, second);
  return shared / (area(first) + area(second) - shared) > 0.6;
}

/** A layout as ALTO, in a unit `scale` times finer than its pixels. */
export function altoOf({ width, height, lines }, scale = 3) {
  const place = ({ x, y, w, h }) =>
    `HPOS="${x * scale}" VPOS="${y * scale}" WIDTH="${w * scale}" HEIGHT="${h * scale}"`;
  const words = ({ text, x, y, w, h }) =>
    [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => {
      const box = {
        x: x + Math.round((w * index) / text.length),
        y,
        w: Math.round((w * word.length) / text.length),
        h,
      };
      return `<String CONTENT="${word}" ${place(box)}/>`;
    });
  const body = lines.map((line) => `<TextLine ${place(line)}>${words(line).join("<SP/>")}</TextLine>`).join("\n");
  return `<?xml version="1.0"?><alto xmlns="http://www.loc.gov/standards/alto/ns-v3#"><Layout>
<Page WIDTH="${width * scale}" HEIGHT="${height * scale}"><PrintSpace><TextBlock>${body}</TextBlock></PrintSpace></Page></Layout></alto>`;
}

export function metsOf(image, alto) {
  const file = (id, type, name) =>
    `<file ID="${id}" MIMETYPE="${type}"><FLocat LOCTYPE="OTHER" xlink:href="${name}"/></file>`;
  return `<?xml version="1.0"?><mets xmlns="http://www.loc.gov/METS/" xmlns:xlink="http://www.w3.org/1999/xlink">
<fileSec><fileGrp>${file("scan", "image/jpeg", image)}${file("ocr", "text/xml", alto)}</fileGrp></fileSec>
<structMap TYPE="PHYSICAL"><div><div TYPE="page"><fptr FILEID="scan"/><fptr FILEID="ocr"/></div></div></structMap></mets>`;
}
