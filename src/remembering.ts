/** Works out each result once, for as long as the function is kept. */
export function remembering<Given, Result>(compute: (given: Given) => Result): (given: Given) => Result {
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
