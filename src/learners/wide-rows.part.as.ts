// Products of a sparse vector with 32 columns of a matrix. Each four numbers have a variable, which keeps them in registers.
// `Entries` is a class over the vector's address that gives `offset(at, count)`, where an entry's row lies in the matrix,
// and `value(at, count)`, the entry four times over.

function plusProduct(sums: v128, factor: v128, other: v128): v128 {
  return f32x4.add(sums, f32x4.mul(factor, other));
}

/** Adds each entry's row, times its value, to `sums`. */
export function gatherRows<Entries>(entries: Entries, count: usize, matrix: usize, sums: usize): void {
  let a = v128.load(sums, 0);
  let b = v128.load(sums, 16);
  let c = v128.load(sums, 32);
  let d = v128.load(sums, 48);
  let e = v128.load(sums, 64);
  let f = v128.load(sums, 80);
  let g = v128.load(sums, 96);
  let h = v128.load(sums, 112);
  for (let at: usize = 0; at < count; at++) {
    const row = matrix + inline.always(entries.offset(at, count));
    const value = inline.always(entries.value(at, count));
    a = plusProduct(a, value, v128.load(row, 0));
    b = plusProduct(b, value, v128.load(row, 16));
    c = plusProduct(c, value, v128.load(row, 32));
    d = plusProduct(d, value, v128.load(row, 48));
    e = plusProduct(e, value, v128.load(row, 64));
    f = plusProduct(f, value, v128.load(row, 80));
    g = plusProduct(g, value, v128.load(row, 96));
    h = plusProduct(h, value, v128.load(row, 112));
  }
  v128.store(sums, a, 0);
  v128.store(sums, b, 16);
  v128.store(sums, c, 32);
  v128.store(sums, d, 48);
  v128.store(sums, e, 64);
  v128.store(sums, f, 80);
  v128.store(sums, g, 96);
  v128.store(sums, h, 112);
}

/** Adds `factors`, times each entry's value, to its row. */
export function scatterRows<Entries>(entries: Entries, count: usize, matrix: usize, factors: usize): void {
  const a = v128.load(factors, 0);
  const b = v128.load(factors, 16);
  const c = v128.load(factors, 32);
  const d = v128.load(factors, 48);
  const e = v128.load(factors, 64);
  const f = v128.load(factors, 80);
  const g = v128.load(factors, 96);
  const h = v128.load(factors, 112);
  for (let at: usize = 0; at < count; at++) {
    const row = matrix + inline.always(entries.offset(at, count));
    const value = inline.always(entries.value(at, count));
    v128.store(row, plusProduct(v128.load(row, 0), value, a), 0);
    v128.store(row, plusProduct(v128.load(row, 16), value, b), 16);
    v128.store(row, plusProduct(v128.load(row, 32), value, c), 32);
    v128.store(row, plusProduct(v128.load(row, 48), value, d), 48);
    v128.store(row, plusProduct(v128.load(row, 64), value, e), 64);
    v128.store(row, plusProduct(v128.load(row, 80), value, f), 80);
    v128.store(row, plusProduct(v128.load(row, 96), value, g), 96);
    v128.store(row, plusProduct(v128.load(row, 112), value, h), 112);
  }
}
