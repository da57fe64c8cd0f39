const GAPS = ["", " ", "\n", "\n\n"];

/** Lays out marked-up prose as a browser would: runs of space collapse, and only the markup breaks lines. */
export class FlowingText {
  private readonly parts: string[] = [];
  /** An index into `GAPS`. */
  private gap = 0;
  private joining = false;

  add(text: string): void {
    const collapsed = text.replace(/\s{2,}|[^\S ]/g, " ");
    const words = collapsed.trim();
    if (collapsed[0] === " ") this.widen(1);
    if (words === "") return;
    if (this.parts.length > 0 && !this.joining) this.parts.push(GAPS[this.gap]);
    this.parts.push(words);
    this.joining = false;
    this.gap = collapsed.endsWith(" ") ? 1 : 0;
  }

  breakLine(): void {
    this.widen(2);
  }

  breakParagraph(): void {
    this.widen(3);
    this.joining = false;
  }

  /** The word goes on, whatever space or line break comes next. */
  join(): void {
    const last = this.parts.length - 1;
    if (last >= 0) this.parts[last] = this.parts[last].replace(/[-\u00ad¬⸗]$/, "");
    this.joining = true;
  }

  toString(): string {
    return this.parts.join("");
  }

  private widen(gap: number): void {
    this.gap = Math.max(this.gap, gap);
  }
}
