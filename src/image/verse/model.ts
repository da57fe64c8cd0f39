import { readFileSync } from "node:fs";
import { GleanerError } from "../../errors.ts";
import { installedPath } from "../../installation.ts";
import type { PageAnalysis } from "../layout/analysis.ts";
import { WEIGHTS } from "./network.ts";

const FORMAT = "gleaner-line-network";
const VERSION = 1;

/** The weights of one network for scans and one for OCR line boxes. A model has those that it had examples for. */
export interface VerseModel {
  format: typeof FORMAT;
  version: typeof VERSION;
  networks: Partial<Record<PageAnalysis["source"], number[]>>;
}

let builtIn: VerseModel | undefined;

export function builtInVerseModel(): VerseModel {
  builtIn ??= parseVerseModel(JSON.parse(readFileSync(installedPath("models", "verse.json"), "utf8")));
  return builtIn;
}

export function modelOf(networks: Partial<Record<PageAnalysis["source"], ArrayLike<number>>>): VerseModel {
  const rounded = Object.entries(networks).map(([source, weights]) => [
    source,
    Array.from(weights, (weight) => Math.round(weight * 1e4) / 1e4 || 0),
  ]);
  return { format: FORMAT, version: VERSION, networks: Object.fromEntries(rounded) };
}

export function parseVerseModel(json: unknown): VerseModel {
  const { format, version, networks } = (json ?? {}) as Partial<VerseModel>;
  if (format !== FORMAT) throw new GleanerError("This is not an image model. Give a model file that Gleaner saved.");
  if (version !== VERSION) {
    throw new GleanerError(`This model has version ${version}, and this Gleaner reads ${VERSION}. Update Gleaner.`);
  }
  const all = Object.values(networks ?? {});
  const isWhole = (weights: unknown): boolean =>
    Array.isArray(weights) && weights.length === WEIGHTS && weights.every(Number.isFinite);
  if (!networks || all.length === 0 || !all.every(isWhole)) {
    throw new GleanerError("This model's weights are damaged. Save or copy the model again.");
  }
  return { format, version, networks };
}
