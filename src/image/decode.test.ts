import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import fc from "fast-check";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { GleanerError } from "../basics/errors.ts";
import { image } from "../formats/image.ts";
import { scaleBox, wholeOf } from "./boxes.ts";
import { cropsOf, greyOf, openScan } from "./decode.ts";

/** White, with a black top left quarter. */
function chequer(width = 120, height = 80) {
  const pixels = new Uint8Array(width * height).fill(255);
  for (let y = 0; y < height / 2; y++) pixels.fill(0, y * width, y * width + width / 2);
  return { width, height, pixels, open: () => sharp(pixels, { raw: { width, height, channels: 1 } }) };
}

async function jpeg2000({ width, height, pixels }, bitsPerSample = 8) {
  const codec = await createRequire(import.meta.url)("@cornerstonejs/codec-openjpeg/wasmjs")({ print() {} });
  const encoder = new codec.J2KEncoder();
  const samples = bitsPerSample === 8 ? pixels : new Uint8Array(Uint16Array.from(pixels, (grey) => grey * 16).buffer);
  encoder.getDecodedBuffer({ width, height, bitsPerSample, componentCount: 1, isSigned: false }).set(samples);
  encoder.encode();
  return Buffer.from(encoder.getEncodedBuffer());
}

async function importedPages(file) {
  for await (const { pages } of (await image.load())({ location: "scan", bytes: async () => file })) return pages;
}

function quarters({ width, height, pixels }) {
  const at = (x, y) => pixels[Math.floor(y * height) * width + Math.floor(x * width)];
  return [at(0.25, 0.25), at(0.75, 0.25), at(0.25, 0.75), at(0.75, 0.75)].map((grey) =>
    grey < 60 ? "ink" : grey > 200 ? "paper" : grey,
  );
}

const fixture = (name) => readFileSync(new URL(`decode/${name}.fixture.jp2`, import.meta.url));
const { open } = chequer();
const transparent = Uint8Array.from([...chequer().pixels].flatMap((grey) => [0, 0, 0, 255 - grey]));
const FILES = {
  JPEG: () => open().jpeg().toBuffer(),
  "CMYK JPEG": () => open().toColourspace("cmyk").jpeg().toBuffer(),
  "JPEG turned by EXIF": () => open().rotate(270).withMetadata({ orientation: 6 }).jpeg().toBuffer(),
  "16-bit PNG": () => open().toColourspace("grey16").png().toBuffer(),
  "PNG on a transparent ground": () =>
    sharp(transparent, { raw: { width: 120, height: 80, channels: 4 } })
      .png()
      .toBuffer(),
  "bilevel TIFF": () =>
    open().toColourspace("b-w").tiff({ compression: "ccittfax4", bitdepth: 1, miniswhite: true }).toBuffer(),
  "JPEG 2000": () => jpeg2000(chequer()),
  // The PNG above, in colour and in grey, through: opj_compress -n 3
  "JPEG 2000 on a transparent ground": () => fixture("colour-alpha"),
  "grey JPEG 2000 on a transparent ground": () => fixture("grey-alpha"),
  "12-bit JPEG 2000": () => jpeg2000(chequer(), 12),
};

describe.each(Object.entries(FILES))("%s", (_, make) => {
  test("imports, decodes and crops as the same picture", async () => {
    const file = await make();
    expect(image.recognises(file, "no-extension")).toBe(true);
    expect(await importedPages(file)).toMatchObject([{ image: { frame: 0, width: 120, height: 80 } }]);
    const scan = await openScan(file);
    const grey = await greyOf(scan);
    expect([grey.width, grey.height, grey.pixels.length]).toEqual([120, 80, 9600]);
    expect(quarters(grey)).toEqual(["ink", "paper", "paper", "paper"]);
    const crop = await greyOf(await openScan((await cropsOf(scan, [{ x: 40, y: 10, w: 40, h: 20 }]))[0]));
    expect([crop.width, crop.height, ...quarters(crop)]).toEqual([40, 20, "ink", "paper", "ink", "paper"]);
  });

  test("is named as broken when it is cut short", async () => {
    const file = await make();
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 12, max: file.length - 30 }), async (length) => {
        const cut = file.subarray(0, length);
        await expect(openScan(cut).then(greyOf)).rejects.toThrow(GleanerError);
        await expect(importedPages(cut)).rejects.toThrow(/broken or truncated/);
      }),
      { numRuns: 15 },
    );
  });
});

test("each frame of a TIFF is a page", async () => {
  const frames = await Promise.all([open().png().toBuffer(), open().flop().png().toBuffer()]);
  const file = await sharp(frames, { join: { animated: true } })
    .tiff({ compression: "lzw" })
    .toBuffer();
  expect((await importedPages(file)).map((page) => page.image.frame)).toEqual([0, 1]);
  expect(quarters(await greyOf(await openScan(file, 1)))).toEqual(["paper", "ink", "paper", "paper"]);
});

test("a large JPEG 2000 is decoded at a reduced size", async () => {
  const grey = await greyOf(await openScan(await jpeg2000(chequer(2400, 3400))));
  expect([grey.width, grey.height, ...quarters(grey)]).toEqual([1200, 1700, "ink", "paper", "paper", "paper"]);
});

test("an image over the pixel limit is refused from its header", async () => {
  const wavelets = await jpeg2000(chequer());
  for (const at of [8, 12]) wavelets.writeUInt32BE(30000, at);
  const jpeg = await open().jpeg().toBuffer();
  for (const at of [5, 7]) jpeg.writeUInt16BE(30000, jpeg.indexOf("ffc0", "hex") + at);
  for (const file of [wavelets, jpeg]) {
    await expect(openScan(file)).rejects.toThrow(/30000 × 30000 pixels, over the limit/);
    await expect(importedPages(file)).rejects.toThrow(/over the limit/);
  }
});

test("a scaled box always lies inside the picture", () => {
  const [side, edge] = [fc.integer({ min: 1, max: 500 }), fc.integer({ min: -50, max: 600 })];
  const size = fc.record({ width: side, height: side });
  fc.assert(
    fc.property(fc.record({ x: edge, y: edge, w: side, h: side }), size, size, (box, from, to) => {
      const { x, y, w, h } = scaleBox(box, from, to);
      return x >= 0 && y >= 0 && w > 0 && h > 0 && x + w <= to.width && y + h <= to.height;
    }),
  );
});

test("a scanned PDF page has the pixels of its scan", async () => {
  const jpeg = (await open().toColourspace("b-w").jpeg().toBuffer()).toString("latin1");
  const stream = (entries, data) => `<<${entries}/Length ${data.length}>>stream\n${data}\nendstream`;
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    "<</Type/Page/Parent 2 0 R/MediaBox[0 0 60 40]/Resources<</XObject<</Scan 5 0 R>>>>/Contents 4 0 R>>",
    stream("", "60 0 0 40 0 0 cm /Scan Do"),
    stream("/Subtype/Image/Width 120/Height 80/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/DCTDecode", jpeg),
  ].map((body, at) => `${at + 1} 0 obj ${body} endobj\n`);
  const file = Buffer.from(`%PDF-1.4\n${objects.join("")}trailer <</Root 1 0 R>>`, "latin1");
  const grey = await greyOf(await openScan(file));
  expect([grey.width, grey.height, ...quarters(grey)]).toEqual([120, 80, "ink", "paper", "paper", "paper"]);
  await expect(openScan(file, 1)).rejects.toThrow(/page 2 of the PDF/);
});

test("stray bytes in a JPEG are harmless, and a hole in its data is not", async () => {
  const jpeg = await open().jpeg().toBuffer();
  const [header, end] = [jpeg.indexOf("ffda", "hex"), jpeg.subarray(-2)];
  const padded = Buffer.concat([
    jpeg.subarray(0, header),
    Buffer.alloc(3),
    jpeg.subarray(header),
    Buffer.from("trailer"),
  ]);
  expect(await importedPages(padded)).toHaveLength(1);
  expect(quarters(await greyOf(await openScan(padded)))).toEqual(["ink", "paper", "paper", "paper"]);
  const holed = Buffer.concat([jpeg.subarray(0, header + 30), end]);
  await expect(openScan(holed).then(greyOf)).rejects.toThrow(/broken or truncated/);
});

test("a crop from the tiles of a JPEG 2000 is the crop from the whole", async () => {
  // Diagonal stripes, 150 × 110, made with: opj_compress -t 32,48 -n 3 -TP R -TLM -I -r 4
  const scan = await openScan(fixture("tiled"));
  expect((await scan.pixels(1, 1, { x: 40, y: 50, w: 30, h: 20 })).covers).toEqual({ x: 32, y: 48, w: 64, h: 48 });
  const side = fc.integer({ min: 1, max: 100 });
  await fc.assert(
    fc.asyncProperty(fc.record({ x: fc.nat(149), y: fc.nat(109), w: side, h: side }), async (box) => {
      const [[one], [other]] = [await cropsOf(scan, [box]), await cropsOf(scan, [box, wholeOf(scan)])];
      return one.equals(other);
    }),
    { numRuns: 30 },
  );
});
