/** A longer name could take a path past what Windows allows. */
const MOST_BYTES = 120;
/** What is left of one, in characters, which take up to four of a name's 255 bytes each. */
const NAME_ENDS = { start: 24, end: 32 };

/** A name that Windows, macOS and Linux all take. The end of a long id is kept, since it holds the page and box. */
export function fileStem(id: string): string {
  const letters = [...id.replace(/[^\p{L}\p{M}\p{N}.+-]+|^[.+-]/gu, "_")];
  const excess = letters.length - NAME_ENDS.start - NAME_ENDS.end;
  if (excess > 0 && new Blob(letters).size > MOST_BYTES) letters.splice(NAME_ENDS.start, excess, "_");
  return letters.join("").replace(/^(?:con|prn|aux|nul|(?:com|lpt)\d)(?=\.|$)/i, "$&_");
}

/** Numbers each name that `plain` has given before, in whichever letter case. */
export function distinctNames(plain: (id: string) => string): (id: string) => string {
  const taken = new Set<string>();
  const copies = new Map<string, number>();
  return (id) => {
    const base = plain(id);
    let name = base;
    let copy = copies.get(base) ?? 1;
    while (taken.has(name.toLowerCase())) name = `${base}-${++copy}`;
    taken.add(name.toLowerCase());
    copies.set(base, copy);
    return name;
  };
}
