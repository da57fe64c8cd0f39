import { GleanerError } from "../../basics/errors.ts";
import { COLUMNS } from "../../learners/packed-vector.ts";
import { FEATURES_VERSION } from "./features.ts";
import { type Parameters, PERCEPTRON, type TrainedModel } from "./models.ts";

interface Saved {
  version: number;
  intercept: number;
  /** Base64 of 32-bit values. */
  weights: string;
  columns?: string;
}

const encode = ({ buffer }: Float32Array | Uint32Array): string => Buffer.from(buffer).toString("base64");

function decode(base64: string): ArrayBuffer {
  const bytes = Buffer.from(String(base64), "base64");
  return new Uint8Array(bytes.subarray(0, bytes.length & ~3)).buffer;
}

export function writeParameters({ weights, intercept, columns }: Parameters): Saved {
  return { version: FEATURES_VERSION, intercept, weights: encode(weights), columns: columns && encode(columns) };
}

export function readParameters(model: TrainedModel, saved: unknown): Parameters {
  const { version, intercept, ...encoded } = Object(saved) as Saved;
  const weights = new Float32Array(decode(encoded.weights));
  const columns = model === "mlp" ? new Uint32Array(decode(encoded.columns ?? "")) : undefined;
  const expected = columns ? (columns.length + 2) * PERCEPTRON.hidden + 1 : COLUMNS;
  if (version !== FEATURES_VERSION || weights.length !== expected || !Number.isFinite(intercept)) {
    throw new GleanerError(`The saved ${model} model is damaged or from a newer Gleaner. Save it again, or upgrade.`);
  }
  return { weights, intercept, columns };
}
