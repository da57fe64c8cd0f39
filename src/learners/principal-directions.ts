import { seededRandom } from "./random.ts";
import { centred, columnProduct, type SparseRows, WIDE } from "./sparse-rows.ts";

/**
 * Leaves in the rows' wide matrix `count` orthonormal directions along which they differ much, and zeros beside them.
 * Two rounds of subspace iteration (Halko et al. 2011) are rough, but more rank no better. `ownShare` is about a row's
 * squared length: each row's likeness to itself is left out, as it only slows the search.
 */
export function findPrincipalDirections(rows: SparseRows, count: number, ownShare: number): void {
  const random = seededRandom(0);
  let mixes = new Float32Array(rows.count * WIDE).map((_, at) => (at % WIDE < count ? Math.sign(random() - 0.5) : 0));
  for (let round = 0; round < 2; round++) {
    const products = rows.centredGram(mixes, WIDE);
    for (let at = 0; at < mixes.length; at++) products[at] -= ownShare * mixes[at];
    mixes = centred(products, WIDE) as typeof mixes;
    orthonormalise(mixes, mixes.slice());
  }
  orthonormalise(mixes, rows.centredGram(mixes, WIDE));
  rows.combine(centred(mixes, WIDE), WIDE);
}

/** Gram-Schmidt on the columns of `vectors`, where `images` holds each one times the inner product's matrix. */
function orthonormalise(vectors: Float32Array, images: Float32Array): void {
  for (let column = 0; column < WIDE; column++) {
    const before = columnProduct(vectors, column, images, column, WIDE);
    for (let earlier = 0; earlier < column; earlier++) {
      const overlap = columnProduct(vectors, column, images, earlier, WIDE);
      for (let at = 0; at < vectors.length; at += WIDE) {
        vectors[at + column] -= overlap * vectors[at + earlier];
        images[at + column] -= overlap * images[at + earlier];
      }
    }
    const left = columnProduct(vectors, column, images, column, WIDE);
    // Few or identical rows span fewer directions than were asked for; what is left is rounding.
    const scale = left > 1e-4 * before && left > 1e-4 ? 1 / Math.sqrt(left) : 0;
    for (let at = column; at < vectors.length; at += WIDE) {
      vectors[at] *= scale;
      images[at] *= scale;
    }
  }
}
