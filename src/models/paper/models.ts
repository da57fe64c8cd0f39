import { bestColumns, selection } from "../../learners/anova.ts";
import { trainBayes } from "../../learners/bayes.ts";
import { scoreNetwork, trainNetwork } from "../../learners/network.ts";
import { dot, type PackedVector, unitLength } from "../../learners/packed-vector.ts";
import { type SharedProducts, trainSgd } from "../../learners/sgd.ts";

export type TrainedModel = "bayes" | "svm" | "logistic" | "mlp";

export interface Parameters {
  weights: Float32Array;
  intercept: number;
  /** The features that the perceptron takes. */
  columns?: Uint32Array;
}

// The settings of the paper's published code.
const SGD = { alpha: 0.001, epochs: 50 };
const SELECTED_FEATURES = 20_000;
export const PERCEPTRON = {
  hidden: 64,
  activation: "relu",
  optimiser: { name: "adam", rate: 0.001 },
  dropout: 0.2,
  batchSize: 128,
} as const;
// That code stops on the split it reports. This rule, scikit-learn's, looks at the training loss alone.
const STOPPING = { epochs: 200, convergence: { tolerance: 1e-4, patience: 10 } };

export interface Training {
  model: TrainedModel;
  counts: PackedVector[];
  wanted: boolean[];
  seed: number;
  /** Of the rows at unit length. They speed up the SVM and logistic regression. */
  products?: SharedProducts;
}

export function fit({ model, counts, wanted, seed, products }: Training): Parameters {
  if (model === "bayes") return trainBayes(counts, wanted);
  const rows = counts.map(unitLength);
  const loss = model === "svm" ? "hinge" : "logistic";
  if (model !== "mlp") return trainSgd(rows, wanted, { ...SGD, loss, seed }, products);
  const columns = bestColumns(rows, wanted, SELECTED_FEATURES);
  const settings = { ...PERCEPTRON, ...STOPPING, inputs: columns.length, seed };
  const { network } = trainNetwork(rows.map(selection(columns)), wanted, settings);
  return { weights: new Float32Array(network.weights), intercept: 0, columns };
}

export function score(
  model: TrainedModel,
  { weights, intercept, columns }: Parameters,
  counts: PackedVector[],
): Float64Array {
  const rows = model === "bayes" ? counts : counts.map(unitLength);
  if (!columns) return Float64Array.from(rows, (row) => dot(row, weights) + intercept);
  return scoreNetwork({ ...PERCEPTRON, inputs: columns.length, weights }, rows.map(selection(columns)));
}
