import { sigmoid } from "./log-odds.ts";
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

/** The weights as descent sees them: their product with a row, and adding a multiple of a row to them. */
interface Descent {
  productWith(row: number): number;
  add(row: number, times: number): void;
}

/** The rows' inner products, which `places` finds in a larger matrix that several fits share. */
export interface SharedProducts {
  matrix: Float32Array;
  places: number[];
}

function overColumns(rows: readonly PackedVector[]): Descent {
  const weights = new Float32Array(COLUMNS);
  return { productWith: (row) => dot(rows[row], weights), add: (row, times) => addTo(weights, rows[row], times) };
}

/** The same steps, each at the cost of the number of examples and not of a book's many thousand features. */
function overProducts({ matrix, places }: SharedProducts): Descent {
  const size = Math.sqrt(matrix.length) | 0;
  const products = new Float64Array(size);
  return {
    productWith: (row) => products[places[row]],
    add(row, times) {
      const first = places[row] * size;
      for (let place = 0; place < size; place++) products[place] += times * matrix[first + place];
    },
  };
}

/** A linear SVM or logistic regression by stochastic gradient descent, on the schedule of scikit-learn's SGDClassifier. */
export function trainSgd(
  rows: readonly PackedVector[],
  wanted: readonly boolean[],
  { loss, alpha, epochs, seed }: SgdSettings,
  products?: SharedProducts,
): LinearModel {
  const random = seededRandom(seed);
  const descent = products ? overProducts(products) : overColumns(rows);
  const shares = new Float64Array(rows.length);
  // The penalty shrinks this one factor instead of every weight.
  let scale = 1;
  let intercept = 0;
  let time = alpha ** -0.75;
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const row of draw([...rows.keys()], random)) {
      const sign = wanted[row] ? 1 : -1;
      const margin = sign * (scale * descent.productWith(row) + intercept);
      const pull = loss === "hinge" ? Number(margin <= 1) : sigmoid(-margin);
      const step = (sign * pull) / (alpha * time);
      scale *= 1 - 1 / time++;
      if (step === 0) continue;
      descent.add(row, step / scale);
      shares[row] += step / scale;
      intercept += step * INTERCEPT_DAMPING;
    }
  }
  const weights = new Float32Array(COLUMNS);
  for (const [at, row] of rows.entries()) addTo(weights, row, scale * shares[at]);
  return { weights, intercept };
}
