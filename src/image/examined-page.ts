import { deserialize, serialize } from "node:v8";
import type { Box } from "../formats/format.ts";
import type { Size } from "../formats/scan/size.ts";
import { scaleBox } from "./boxes.ts";
import type { Detection, Detector, ImageModel, ShapeExample } from "./detector.ts";

/** A page as a detector keeps it. The size is that of the source, in which regions are given. */
export interface ExaminedPage extends Size {
  shape: Size;
}

export function packPage(page: ExaminedPage): Uint8Array {
  return serialize(page);
}

export function unpackPage(packed: Uint8Array): ExaminedPage {
  return deserialize(packed);
}

/** What a model finds on a page, in source pixels. */
export function detectOn(page: ExaminedPage, detector: Detector, model: ImageModel, threshold: number): Detection {
  const { score, regions } = detector.detect(page.shape, model, threshold);
  return { score, regions: regions.map((region) => ({ ...region, box: scaleBox(region.box, page.shape, page) })) };
}

/** An example whose boxes are in source pixels, as a detector takes it. */
export function inShapePixels(page: ExaminedPage, example: ShapeExample<unknown>): ShapeExample<Size> {
  const scaled = (boxes: Box[]): Box[] => boxes.map((box) => scaleBox(box, page, page.shape));
  return { ...example, shape: page.shape, boxes: scaled(example.boxes), unwanted: scaled(example.unwanted) };
}
