import type { Origin, Provenance } from "../labels/label.ts";

/** `recall sample` is random too, but drawn more densely where scores are high. */
export type LabelSource = Origin | "recall sample" | "all";

/** What figures on the labels of each origin can be cited for. */
export const SUPPORTS: Record<LabelSource, string> = {
  all: "Labels of all origins compare the models, but do not give the precision to expect in the collection.",
  random:
    "Only labels drawn at random estimate precision and recall in the collection, as it was when they were drawn.",
  "recall sample": "A recall sample favours the best of what review left unread, so its figures hold for itself alone.",
  search: "Labels from a search show how well a model sorts its hits, and nothing of what the search misses.",
  model: "Labels that a model proposed show how well the head of a ranking is sorted. They overstate recall.",
  import: "Imported labels of unrecorded origin support claims about those items only.",
  manual: "Labels on items that users picked themselves support claims about those items only.",
};

/** It goes by the name of the sample, which a label keeps when it is moved to another project. */
export function sourceOf({ origin, sample }: Pick<Provenance, "origin" | "sample">): Exclude<LabelSource, "all"> {
  return origin === "random" && sample?.startsWith("recall-") ? "recall sample" : origin;
}
