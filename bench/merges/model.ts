// What three projects should hold after any handling, said as simply as possible. A book is known by a number.

export interface ModelLabel {
  book: number;
  verdict: string;
  /** A login name is followed by its project's number. */
  annotator: string;
  joint: boolean;
  /** All that its project held on the book when it was given. */
  saw: Set<ModelLabel>;
  withdraws?: ModelLabel;
}

interface ModelBatch {
  labels: ModelLabel[];
  isExport: boolean;
}

export class ModelProject {
  readonly labels = new Set<ModelLabel>();
  /** Those that were given here by hand. */
  readonly byHand = new Set<ModelLabel>();
  /** The imports that stand, oldest first. */
  readonly batches: ModelBatch[] = [];

  add(label: Omit<ModelLabel, "saw">): ModelLabel {
    const made = { ...label, saw: new Set(this.labels) };
    this.labels.add(made);
    return made;
  }

  stands(label: ModelLabel): boolean {
    return ![...this.labels].some((other) => other.withdraws === label && this.stands(other));
  }

  verdictsOn(book: number): ModelLabel[] {
    return [...this.labels].filter((label) => label.book === book && !label.withdraws && this.stands(label));
  }

  standing(book: number): string | undefined {
    const all = this.verdictsOn(book);
    const replaces = (later: ModelLabel, old: ModelLabel): boolean =>
      later.saw.has(old) && (later.joint || (!old.joint && later.annotator === old.annotator));
    const said = new Set(all.filter((old) => !all.some((later) => replaces(later, old))).map(({ verdict }) => verdict));
    if (said.has("no") && (said.has("yes") || said.has("partly"))) return "conflict";
    return ["partly", "yes", "no", "unsure"].find((verdict) => said.has(verdict));
  }

  merge(other: ModelProject): void {
    const labels = [...other.labels].filter((label) => !this.labels.has(label));
    for (const label of labels) this.labels.add(label);
    if (labels.length > 0) this.batches.push({ labels, isExport: true });
  }

  takeBack(at: number): void {
    const [{ labels, isExport }] = this.batches.splice(at, 1);
    for (const label of labels) {
      if (isExport) this.labels.delete(label);
      else this.add({ ...label, verdict: "withdrawn", withdraws: label });
    }
  }
}
