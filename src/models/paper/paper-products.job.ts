import { type PackedVector, unitLength } from "../../learners/packed-vector.ts";
import { innerProducts } from "../../learners/products.ts";

export default function productsOf(counts: PackedVector[]): Float32Array {
  return innerProducts(counts.map(unitLength));
}
