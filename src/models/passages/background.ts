import type { Random } from "../../learners/random.ts";
import { draw } from "../../learners/random.ts";
import type { PackedRow } from "../../learners/sparse-rows.ts";
import type { PlacedPage, ViewName } from "./views.ts";
import { columnScales, VIEWS, windowRow } from "./views.ts";
import { windowsOn } from "./windows.ts";

export const BACKGROUND_PAGES = 4000;
const MOST_WINDOWS_PER_PAGE = 7;
const VIEW_NAMES = Object.keys(VIEWS) as ViewName[];

/** Pages drawn at random from the collection, which stand for all that is not the genre. */
export class Background {
  readonly scales: Float32Array;
  readonly pages: PlacedPage[];
  readonly #rows: Record<string, PackedRow[]> = {};

  constructor(pages: PlacedPage[], random: Random) {
    this.pages = pages.filter(({ count }) => count > 0);
    this.scales = columnScales(this.pages);
    // A small collection gives several windows from each page.
    const times = Math.min(MOST_WINDOWS_PER_PAGE, Math.ceil(BACKGROUND_PAGES / 2 / this.pages.length));
    for (const name of VIEW_NAMES) {
      this.#rows[name] = this.pages.flatMap((page) =>
        draw(windowsOn(name, { page, first: 0, end: page.count }, 1), random, times).map((window) =>
          windowRow(name, this.scales, window),
        ),
      );
    }
  }

  rows(name: ViewName): PackedRow[] {
    return this.#rows[name];
  }
}
