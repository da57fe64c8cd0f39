export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : Math.min(value, high);
}

/** The value that this share of the others lie below; 0 if there are none. */
export function quantile(values: ArrayLike<number>, share: number): number {
  return new Float32Array(values).sort()[Math.round(share * (values.length - 1))] ?? 0;
}

export function meanOf(values: ArrayLike<number>, from: number = 0, to: number = values.length): number {
  const start = Math.max(0, Math.round(from));
  const end = Math.min(values.length, Math.round(to));
  let sum = 0;
  for (let at = start; at < end; at++) sum += values[at];
  return end > start ? sum / (end - start) : 0;
}

/** The mean of each value and those within `reach` of it. */
export function smoothed(values: Float32Array, reach: number): Float32Array {
  const { length } = values;
  const means = new Float32Array(length);
  let sum = 0;
  let count = 0;
  for (let at = -reach; at < length; at++) {
    if (at + reach < length) {
      sum += values[at + reach];
      count++;
    }
    if (at > reach) {
      sum -= values[at - reach - 1];
      count--;
    }
    if (at >= 0) means[at] = sum / count;
  }
  return means;
}

/** The value at a place between two entries, held level beyond the ends. */
export function between(values: ArrayLike<number>, place: number): number {
  const exact = clamp(place, 0, values.length - 1);
  const at = Math.floor(exact);
  return exact === at ? values[at] : values[at] + (exact - at) * (values[at + 1] - values[at]);
}

/** Where the greatest value lies, to a fraction of an entry. */
export function peakOf(values: Float32Array): number {
  let best = 0;
  for (let at = 1; at < values.length; at++) if (values[at] > values[best]) best = at;
  if (best === 0 || best === values.length - 1) return best;
  const bend = values[best - 1] - 2 * values[best] + values[best + 1];
  return bend < 0 ? best + (0.5 * (values[best - 1] - values[best + 1])) / bend : best;
}
