import type { PackedVector } from "../../learners/packed-vector.ts";
import { fit, type Parameters, type TrainedModel } from "./models.ts";

export default function fitModel(input: {
  model: TrainedModel;
  rows: PackedVector[];
  wanted: boolean[];
  seed: number;
}): Parameters {
  return fit(input.model, input.rows, input.wanted, input.seed);
}
