import { GleanerError } from "../../basics/errors.ts";
import type { Document, FormatInput } from "../format.ts";
import { type ImageKind, imageKind } from "../image.ts";
import { readFrame } from "./frame.ts";
import { readJpeg2000Header } from "./jpeg2000-header.ts";
import { brokenImage, refuseOversized, type Size } from "./size.ts";

const MAX_FRAMES = 5000;
const ENDINGS: Partial<Record<ImageKind, string>> = { JPEG: "ffd9", PNG: "49454e44ae426082" };

async function frameSizes(file: Buffer): Promise<Size[]> {
  const kind = imageKind(file) as ImageKind;
  if (kind === "JPEG 2000") {
    const header = readJpeg2000Header(file);
    refuseOversized(header);
    if (!header.whole) throw brokenImage("its JPEG 2000 data stops short");
    return [header];
  }
  const frames = [await readFrame(file, 0)];
  const [{ frames: count, open }] = frames;
  if (count > MAX_FRAMES) throw new GleanerError(`it has ${count} pages, over the limit of ${MAX_FRAMES}; split it`);
  // An odd ending may be a harmless trailer. Only decoding tells that from a download that broke off.
  if (!file.toString("hex", file.length - 8).endsWith(ENDINGS[kind] ?? "")) {
    await open()
      .stats()
      .catch((error) => Promise.reject(brokenImage(error)));
  }
  while (frames.length < count) frames.push(await readFrame(file, frames.length));
  return frames;
}

/** One item with a page for each frame. */
export async function* readImage(input: FormatInput): AsyncIterable<Document> {
  const sizes = await frameSizes(await input.bytes());
  const { location } = input;
  yield {
    record: {},
    pages: sizes.map(({ width, height }, frame) => ({ text: "", image: { location, frame, width, height } })),
  };
}
