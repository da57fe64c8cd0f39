/** One example's features: dense, or sparse with the column of each value. */
export interface Vector {
  values: ArrayLike<number>;
  columns?: ArrayLike<number>;
}
