/** What a line's OCR text shows of its kind, each from 0 to 1. `length` is the line's width in its own heights. */
export function textLooks(text: string, length: number): number[] {
  const line = text.trim();
  if (line === "") return [];
  const count = (pattern: RegExp): number => line.match(pattern)?.length ?? 0;
  const words = count(/\S+/g);
  const letters = Math.max(1, count(/\p{L}/gu));
  return [
    1,
    count(/^\P{L}{0,4}\p{Lu}/u),
    count(/^\P{L}{0,4}\p{Ll}/u),
    count(/^\p{N}/u),
    count(/^["'“‘„»«]/u),
    count(/\p{L}[-¬⸗\u00ad]$/u),
    count(/[,;:]$/u),
    count(/[.!?]\P{L}?$/u),
    count(/\p{N}\P{L}?$/u),
    count(/\p{Lu}/gu) / letters,
    count(/\s\p{Lu}/gu) / Math.max(1, words - 1),
    (3 * count(/\p{N}/gu)) / line.length,
    count(/[.,]./gu) / words,
    words / 14,
    line.length / (5 * length),
  ];
}
