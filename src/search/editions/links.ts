import type { Shares } from "./evidence.ts";

/** Why two books are in one group. */
export type Link = { one: number; other: number } & (
  | { kind: "joined"; annotator: string }
  | { kind: "identical" | "catalogue" | "counts agree" }
  | { kind: "wording"; shares: Shares }
);

/**
 * Two books are in one group if either has so much of the other's wording, and one work if each has. Books that share
 * less have only an appendix, a long quotation or some songs in common.
 */
export const LEAST_SHARE = 0.5;

/** A collected edition holds many works, so being printed in it does not make them one. */
export function isOneWork(link: Link): boolean {
  return link.kind !== "wording" || Math.min(...link.shares) >= LEAST_SHARE;
}

/** A link as it looks from `item`, which is one of its two ends. `name` is what to call the other end. */
export function linkInWords(link: Link, item: number, name: string): string {
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  switch (link.kind) {
    case "joined":
      return `${link.annotator} joined it with ${name}`;
    case "identical":
      return `its text is identical with that of ${name}`;
    case "catalogue":
      return `it has the author and title of ${name}`;
    case "counts agree":
      return `it has nearly the word counts of ${name}`;
    case "wording": {
      const [own, theirs] = link.one === item ? link.shares : link.shares.toReversed();
      return `${percent(own)} of it is in ${name}, and ${percent(theirs)} of ${name} is in it`;
    }
  }
}
