// Times `gleaner poems`, start-up included, beside merely decoding the same files on as many cores.
//   npx tsx bench/poems-speed.ts IMAGES [RUNS]             a folder of JPEG pages, or of JPEG 2000 masters
//   npx tsx bench/poems-speed.ts IMAGES --masters FOLDER   makes 24 masters from them; needs OpenJPEG's opj_compress
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { installedPath } from "../src/basics/installation.ts";

const MASTER = { count: 6, copies: 4, width: 6000, height: 8000 };
/** As the National Digital Newspaper Program asks: 8 to 1, in tiles of 1024, with six halvings. */
const COMPRESSION = ["-r", "8", "-t", "1024,1024", "-n", "7", "-p", "RLCP", "-I"];

const DECODE_JPEG = `
const sharp = require("sharp");
Promise.all(process.argv.slice(1).map(async (file) => void (await sharp(file).greyscale().raw().toBuffer())));`;

/** At a quarter of the size, as `poems` decodes such masters. */
const DECODE_JPEG_2000 = `
const cores = require("node:os").availableParallelism();
const decode = async (files) => {
  const codec = await require("@cornerstonejs/codec-openjpeg/decodewasmjs")({ print() {} });
  for (const file of files) {
    const [bytes, decoder] = [require("node:fs").readFileSync(file), new codec.J2KDecoder()];
    decoder.getEncodedBuffer(bytes.length).set(bytes);
    decoder.decodeSubResolution(2, 0);
    if (decoder.getDecodedBuffer().length === 0) throw new Error(file);
    decoder.delete();
  }
};
for (let core = 0; core < cores; core++) {
  const files = process.argv.slice(1).filter((_, at) => at % cores === core);
  new (require("node:worker_threads").Worker)("(" + decode + ")(" + JSON.stringify(files) + ")", { eval: true });
}`;

async function makeMasters(pages: string[], folder: string): Promise<void> {
  const { count, copies, width, height } = MASTER;
  mkdirSync(folder, { recursive: true });
  const plain = join(folder, "page.pgm");
  for (const [at, page] of pages.filter((_, at) => at % Math.ceil(pages.length / count) === 0).entries()) {
    const pixels = await sharp(page)
      .resize(width, height, { fit: "contain", background: "white" })
      .toColourspace("b-w")
      .raw()
      .toBuffer();
    writeFileSync(plain, Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), pixels]));
    execFileSync("opj_compress", ["-i", plain, "-o", join(folder, `${at}-0.jp2`), ...COMPRESSION]);
    for (let copy = 1; copy < copies; copy++)
      copyFileSync(join(folder, `${at}-0.jp2`), join(folder, `${at}-${copy}.jp2`));
  }
  rmSync(plain);
}

function seconds(...args: string[]): number {
  const start = performance.now();
  execFileSync(process.execPath, args, { stdio: "ignore" });
  return (performance.now() - start) / 1000;
}

const [folder, runs = "3", masters] = process.argv.slice(2);
const files = readdirSync(folder).map((name) => join(folder, name));
if (masters) await makeMasters(files, masters);
else {
  const decoder = files[0].endsWith(".jp2") ? DECODE_JPEG_2000 : DECODE_JPEG;
  const rows = Array.from({ length: Number(runs) }, () => {
    const decoding = seconds("-e", decoder, ...files);
    const poems = seconds(installedPath("dist", "gleaner.js"), "poems", folder);
    const figures = { decoding, poems, ratio: poems / decoding, pagesPerSecond: files.length / poems };
    return Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, Number(value.toFixed(2))]));
  });
  console.table(rows);
}
