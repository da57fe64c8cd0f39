const SEPARATOR = /\s*,?\s*/y;
const MISSING = /None|null|nan/y;
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(00(?:0[\da-f]|10)[\da-f]{4})|(.))/g;
const CONTROLS: Record<string, string> = { n: "\n", r: "\r", t: "\t", f: "\f", b: "\b" };

/** The entries of a list of texts that was written into one cell, as Python, NumPy and JSON spell it. */
export function listWrittenIn(cell: string): string[] | undefined {
  if (cell[0] !== "[" || cell.at(-1) !== "]") return undefined;
  const entries: string[] = [];
  const past = (pattern: RegExp, from: number): number => {
    pattern.lastIndex = from;
    return pattern.test(cell) ? pattern.lastIndex : from;
  };
  for (let at = past(SEPARATOR, 1); at < cell.length - 1; at = past(SEPARATOR, at)) {
    const start = at;
    const quote = cell[at];
    if (quote === '"' || quote === "'") {
      for (at++; at < cell.length && cell[at] !== quote; at++) if (cell[at] === "\\") at++;
      if (at >= cell.length) return undefined;
      entries.push(unescaped(cell.slice(start + 1, at++)));
    } else {
      at = past(MISSING, at);
      if (at === start) return undefined;
      entries.push("");
    }
  }
  return entries;
}

function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, byte, unit, point, sign) =>
    sign ? (CONTROLS[sign] ?? sign) : String.fromCodePoint(Number.parseInt(byte ?? unit ?? point, 16)),
  );
}
