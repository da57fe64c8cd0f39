/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Entry, Key>(
  entries: readonly Entry[],
  keyOf: (entry: Entry, at: number) => Key,
): Map<Key, Entry[]> {
  const groups = new Map<Key, Entry[]>();
  for (const [at, entry] of entries.entries()) {
    const key = keyOf(entry, at);
    const group = groups.get(key);
    if (group) group.push(entry);
    else groups.set(key, [entry]);
  }
  return groups;
}

/** A test for being one of `keys` that, unlike a `Set`, is quick to make of half a million. */
export function isAmong(keys: ArrayLike<number>): (key: number) => boolean {
  let highest = 0;
  for (let at = 0; at < keys.length; at++) highest = Math.max(highest, keys[at]);
  const marks = new Uint8Array(highest + 1);
  for (let at = 0; at < keys.length; at++) marks[keys[at]] = 1;
  return (key) => key <= highest && marks[key] === 1;
}

export function* inSlices<Entry>(entries: readonly Entry[], size: number): Generator<Entry[]> {
  for (let start = 0; start < entries.length; start += size) yield entries.slice(start, start + size);
}

/** Works out each result once, for as long as the function is kept. */
export function oncePerKey<Given, Result>(compute: (given: Given) => Result): (given: Given) => Result {
  const known = new Map<Given, Result>();
  return (given) => {
    let result = known.get(given);
    if (result === undefined) {
      result = compute(given);
      known.set(given, result);
    }
    return result;
  };
}
