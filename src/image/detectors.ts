import { GleanerError } from "../basics/errors.ts";
import { aidaDetector } from "./aida/detector.ts";
import type { Detector, ImageModel } from "./detector.ts";
import { lineDetector } from "./line-detector.ts";

export const DETECTORS = { default: lineDetector as Detector, aida: aidaDetector as Detector };
export type DetectorName = keyof typeof DETECTORS;

const BY_FORMAT = new Map<unknown, DetectorName>([
  ["gleaner-line-network", "default"],
  ["gleaner-aida", "aida"],
]);

export function detectorName(model: ImageModel): DetectorName {
  const name = BY_FORMAT.get(model?.format);
  if (name) return name;
  throw new GleanerError("it is no model of page images. Save one from a --by-image genre with: gleaner model save");
}

export function parseImageModel(json: unknown): ImageModel {
  return DETECTORS[detectorName(json as ImageModel)].parse(json);
}
