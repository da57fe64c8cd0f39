/** "1 book", "1,280 books". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? noun : plural}`;
}

/** The first few of a list, and how many more there are. */
export function firstFew(entries: readonly string[], most: number, separator = ", "): string {
  const rest = entries.length > most ? [`and ${entries.length - most} more`] : [];
  return [...entries.slice(0, most), ...rest].join(separator);
}

/** A name as it must be typed in a command. */
export function asArgument(name: string): string {
  return /^[\p{L}\p{N}_][\p{L}\p{N}_.~-]*$/u.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`;
}
