import { readFileSync } from "node:fs";
import { installedPath } from "../../basics/installation.ts";
import { weightCount } from "../../learners/line-network.ts";
import type { PageAnalysis } from "../layout/analysis.ts";
import { checkSavedModel } from "../saved-model.ts";
import { FEATURES } from "./features.ts";

const FORMAT = "gleaner-line-network";
const VERSION = 1;

type Source = PageAnalysis["source"];

/**
 * Networks for scans and for OCR line boxes; a model has those that it had examples for. Several networks, trained
 * apart, vote on each line. Each is its weights as little-endian 32-bit floats, in base64.
 */
export interface VerseModel {
  format: typeof FORMAT;
  version: typeof VERSION;
  networks: Partial<Record<Source, string[]>>;
}

let builtIn: VerseModel | undefined;

export function builtInVerseModel(): VerseModel {
  builtIn ??= parseVerseModel(JSON.parse(readFileSync(installedPath("models", "verse.json"), "utf8")));
  return builtIn;
}

export function modelOf(networks: Partial<Record<Source, Float32Array[]>>, base?: VerseModel): VerseModel {
  const packed = Object.entries(networks).map(([source, members]) => [
    source,
    members.map(({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength).toString("base64")),
  ]);
  return { format: FORMAT, version: VERSION, networks: { ...base?.networks, ...Object.fromEntries(packed) } };
}

function unpack(packed: string): Float32Array {
  const bytes = new Uint8Array(Buffer.from(packed, "base64"));
  return new Float32Array(bytes.buffer, 0, bytes.length >> 2);
}

export function networksOf(model: VerseModel | undefined, source: Source): Float32Array[] {
  return model?.networks[source]?.map(unpack) ?? [];
}

export function parseVerseModel(json: unknown): VerseModel {
  const { version, networks } = json as VerseModel;
  const all = Object.values(networks ?? {});
  const isSound = (weights: Float32Array): boolean =>
    weights.length === weightCount(FEATURES) && weights.every(Number.isFinite);
  const isWhole = (members: unknown): boolean =>
    Array.isArray(members) &&
    members.length > 0 &&
    members.every((one) => typeof one === "string" && isSound(unpack(one)));
  checkSavedModel(version, VERSION, all.length > 0 && all.every(isWhole));
  return { format: FORMAT, version, networks };
}
