import { addTo, COLUMNS, dot, type LinearModel, type PackedVector } from "./packed-vector.ts";
import { draw, seededRandom } from "./random.ts";

export interface SgdSettings {
  loss: "hinge" | "logistic";
  /** The strength of the L2 penalty. */
  alpha: number;
  epochs: number;
  seed: number;
}

// Every step touches the intercept but few of the weights, so the intercept takes smaller ones.
const INTERCEPT_DAMPING = 0.01;

/** A linear SVM or logistic regression by stochastic gradient descent, on the schedule of scikit-learn's SGDClassifier. */
export function trainSgd(
  rows: readonly PackedVector[],
  wanted: readonly boolean[],
  { loss, alpha, epochs, seed }: SgdSettings,
): LinearModel {
  const random = seededRandom(seed);
  const weights = new Float32Array(COLUMNS);
  // The penalty shrinks this one factor instead of a million weights.
  let scale = 1;
  let intercept = 0;
  let time = alpha ** -0.75;
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const example of draw([...rows.keys()], random)) {
      const sign = wanted[example] ? 1 : -1;
      const margin = sign * (scale * dot(rows[example], weights) + intercept);
      const pull = loss === "hinge" ? Number(margin <= 1) : 1 / (1 + Math.exp(margin));
      const step = (sign * pull) / (alpha * time);
      scale *= 1 - 1 / time++;
      if (step !== 0) addTo(weights, rows[example], step / scale);
      intercept += step * INTERCEPT_DAMPING;
    }
  }
  return { weights: weights.map((weight) => weight * scale), intercept };
}
