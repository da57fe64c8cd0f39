/** A test for being one of `keys` that, unlike a `Set`, is quick to make of half a million. */
export function isAmong(keys: readonly number[]): (key: number) => boolean {
  const marks = new Uint8Array(keys.reduce((highest, key) => Math.max(highest, key), 0) + 1);
  for (const key of keys) marks[key] = 1;
  return (key) => key < marks.length && marks[key] === 1;
}
