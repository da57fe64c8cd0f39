const MOST_SHOWN = 3;

/** The faults that a reader met and got past in one file. */
export class Faults {
  private readonly shown: string[] = [];
  private count = 0;

  readonly add = (cause: string): void => {
    if (this.count++ < MOST_SHOWN) this.shown.push(cause);
  };

  summary(): string | undefined {
    const more = this.count - this.shown.length;
    return [...this.shown, ...(more > 0 ? [`and ${more} more`] : [])].join("; ") || undefined;
  }
}
