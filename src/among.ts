/** A test for being one of `keys` that, unlike a `Set`, is quick to make of half a million. */
export function isAmong(keys: ArrayLike<number>): (key: number) => boolean {
  let highest = 0;
  for (let at = 0; at < keys.length; at++) highest = Math.max(highest, keys[at]);
  const marks = new Uint8Array(highest + 1);
  for (let at = 0; at < keys.length; at++) marks[keys[at]] = 1;
  return (key) => key <= highest && marks[key] === 1;
}
