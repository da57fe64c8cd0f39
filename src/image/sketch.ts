const LIMIT = 127;

export function toSketch(values: ArrayLike<number>): Int8Array {
  return Int8Array.from(values, (value) => Math.max(-LIMIT, Math.min(LIMIT, Math.round(value))));
}

/**
 * The highest and then the lowest mean of each feature over any `run` rows in a row. Each table holds `width`
 * features to a row. Where there is no such run, all are 0.
 */
export function extremes(tables: readonly Float32Array[], width: number, run: number): Float32Array {
  const result = new Float32Array(2 * width).fill(-Infinity, 0, width).fill(Infinity, width);
  for (const table of tables) {
    for (let feature = 0; feature < width; feature++) {
      for (let at = feature, sum = 0, rows = 1; at < table.length; at += width, rows++) {
        sum += table[at] - (rows > run ? table[at - run * width] : 0);
        if (rows < run) continue;
        result[feature] = Math.max(result[feature], sum / run);
        result[width + feature] = Math.min(result[width + feature], sum / run);
      }
    }
  }
  return result.map((value) => (Number.isFinite(value) ? value : 0));
}
