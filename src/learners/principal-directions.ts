import { seededRandom } from "./random.ts";
import { centred, type SparseRows, WIDE } from "./sparse-rows.ts";

/**
 * Leaves in the rows' wide matrix `count` nearly orthonormal directions along which they differ much, and zeros beside.
 * Two rounds of subspace iteration (Halko et al. 2011) are rough, but more rank no better. `ownShare` is about a row's
 * squared length: each row's likeness to itself is left out, as it only slows the search.
 */
export function findPrincipalDirections(rows: SparseRows, count: number, ownShare: number): void {
  const random = seededRandom(0);
  const mixes = new Float32Array(rows.count * WIDE);
  for (let at = 0; at < mixes.length; at++) if (at % WIDE < count) mixes[at] = random() < 0.5 ? -1 : 1;
  const iterate = (): number[] => {
    const products = rows.centredGram(mixes, WIDE);
    for (let at = 0; at < mixes.length; at++) products[at] -= ownShare * mixes[at];
    mixes.set(centred(products, WIDE));
    return orthonormalise(mixes);
  };
  iterate();
  // How much a mix grew in the second round is about the squared length of the direction that it makes.
  const scales = iterate().map((growth) => 1 / Math.sqrt(growth + ownShare));
  for (let at = 0; at < mixes.length; at++) mixes[at] *= scales[at % WIDE];
  rows.combine(mixes, WIDE);
}

/** Gram-Schmidt on a matrix's columns. Gives the length that each had left. */
function orthonormalise(matrix: Float32Array): number[] {
  const done: Float64Array[] = [];
  return Array.from({ length: WIDE }, (_, column) => {
    const vector = new Float64Array(matrix.length / WIDE);
    for (let row = 0; row < vector.length; row++) vector[row] = matrix[row * WIDE + column];
    for (const earlier of done) addTo(vector, earlier, -dot(vector, earlier));
    const length = Math.sqrt(dot(vector, vector));
    // Few or identical rows span fewer directions than were asked for; what is left is rounding.
    addTo(vector, vector, (length > 1e-3 ? 1 / length : 0) - 1);
    for (let row = 0; row < vector.length; row++) matrix[row * WIDE + column] = vector[row];
    done.push(vector);
    return length;
  });
}

function dot(one: Float64Array, other: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < one.length; at++) sum += one[at] * other[at];
  return sum;
}

function addTo(vector: Float64Array, other: Float64Array, factor: number): void {
  for (let at = 0; at < vector.length; at++) vector[at] += factor * other[at];
}
