import type { Box } from "../../formats/format.ts";
import { scaleBox } from "../../image/boxes.ts";
import type { DetectorTraining, ImageModel, ShapeExample } from "../../image/detector.ts";
import { DETECTORS, type DetectorName } from "../../image/detectors.ts";
import { unpackPage } from "./examined-page.ts";

export interface DetectorLesson extends DetectorTraining<ImageModel> {
  detector: DetectorName;
  /** Their boxes are in source pixels. */
  examples: ShapeExample<Uint8Array>[];
}

export default function trainDetector({ detector, examples, ...options }: DetectorLesson): ImageModel {
  const unpacked = examples.map((example) => {
    const page = unpackPage(example.shape);
    const scaled = (boxes: Box[]): Box[] => boxes.map((box) => scaleBox(box, page, page.shape));
    return { ...example, shape: page.shape, boxes: scaled(example.boxes), unwanted: scaled(example.unwanted) };
  });
  return DETECTORS[detector].train(unpacked, options);
}
