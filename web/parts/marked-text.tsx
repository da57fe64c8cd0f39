import type { ReactNode } from "react";
import { inSlices } from "../../src/basics/collections.ts";

export interface Mark {
  start: number;
  end: number;
  /** Its class. */
  kind?: string;
}

/** Text with some stretches marked. Of marks that overlap, the one that starts first is shown. */
export function MarkedText({ text, marks }: { text: string; marks: readonly Mark[] }): ReactNode {
  const parts: ReactNode[] = [];
  let done = 0;
  for (const { start, end, kind } of marks.toSorted((one, other) => one.start - other.start)) {
    if (start < done) continue;
    parts.push(
      text.slice(done, start),
      <mark key={start} className={kind}>
        {text.slice(start, end)}
      </mark>,
    );
    done = end;
  }
  return [...parts, text.slice(done)];
}

/** Marks each of `words`, which are in lower case, wherever it stands in `text`. */
export function marksOn(text: string, words: ReadonlySet<string>, kind?: string): Mark[] {
  if (words.size === 0) return [];
  return [...text.matchAll(/[\p{L}\p{M}\p{N}]+/gu)]
    .filter(([word]) => words.has(word.toLowerCase()))
    .map(({ index, 0: word }) => ({ start: index, end: index + word.length, kind }));
}

/** A title, with the words marked that a catalogue search matched. */
export function MatchedTitle({ title, matched = [] }: { title: string; matched?: readonly string[] }): ReactNode {
  const words = new Set(matched.flatMap((phrase) => phrase.toLowerCase().split(" ")));
  return <MarkedText text={title} marks={marksOn(title, words)} />;
}

/** Both kinds of marks, with those `under` cut where one of `over` lies on them. */
export function layered(under: readonly Mark[], over: readonly Mark[]): Mark[] {
  const onTop = over.toSorted((one, other) => one.start - other.start);
  let done = 0;
  const pieces = under
    .toSorted((one, other) => one.start - other.start)
    .flatMap(({ start, end, kind }) => {
      const cuts = onTop
        .filter((mark) => mark.start < end && mark.end > start)
        .flatMap((mark) => [mark.start, mark.end]);
      const edges = [Math.max(start, done), ...cuts, end];
      done = Math.max(done, end);
      return [...inSlices(edges, 2)].map(([from, to]) => ({ start: Math.max(from, edges[0]), end: to, kind }));
    });
  return [...pieces.filter(({ start, end }) => end > start), ...over];
}
