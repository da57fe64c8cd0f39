import { existsSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Task } from "../../basics/task.ts";
import { counted } from "../../basics/wording.ts";
import type { PartsWanted } from "../../content/page-parts.job.ts";
import { eachPlace, type PagePlace, skippedPage } from "../../content/page-places.ts";
import { pagePartsJob } from "../../content/pictures.ts";
import type { Box } from "../../formats/format.ts";
import { runInOrder } from "../../jobs/job.ts";
import { boxOf } from "../../labels/same-region.ts";
import { digestOf } from "../../project/digest.ts";
import type { Project } from "../../project/project.ts";
import { type Exhibit, galleryHtml } from "../../publishing/gallery.ts";
import type { PoemRow } from "./poem-rows.ts";

const POEMS_PER_SHEET = 300;
const LONGEST_NAME = 60;

/** A name that every file system takes. Where the id has to be changed for that, its digest keeps the name apart. */
export function cropName({ id, page, x, y, w, h }: PoemRow): string {
  const plain = id.replace(/[^\p{L}\p{N}_-]/gu, "_").slice(0, LONGEST_NAME);
  return `${plain === id ? id : `${plain}-${digestOf(id).slice(0, 8)}`}_p${page}_${x}-${y}-${w}-${h}.jpg`;
}

function exhibitOf(row: PoemRow): Exhibit {
  const caption = [row.title && row.id, row.date, `page ${row.page}`, `score ${row.score.toFixed(2)}`];
  return {
    file: cropName(row),
    name: row.title ?? row.id,
    caption: caption.filter(Boolean).join(" · "),
    text: row.text,
  };
}

function writeContactSheets(folder: string, poems: () => Iterable<PoemRow>): void {
  let total = 0;
  for (const _ of poems()) total++;
  const sheets = Math.ceil(total / POEMS_PER_SHEET);
  const fileOf = (sheet: number): string => (sheet === 1 ? "index.html" : `index-${sheet}.html`);
  let sheet = 1;
  let exhibits: Exhibit[] = [];
  const write = (): void => {
    const links = [
      ...(sheet > 1 ? [{ file: fileOf(sheet - 1), name: "Previous sheet" }] : []),
      ...(sheet < sheets ? [{ file: fileOf(sheet + 1), name: "Next sheet" }] : []),
    ];
    const title = `${counted(total, "poem")} found${sheets > 1 ? `: sheet ${sheet} of ${sheets}` : ""}`;
    writeFileSync(join(folder, fileOf(sheet)), galleryHtml({ title, exhibits, links, width: 260 }));
    [sheet, exhibits] = [sheet + 1, []];
  };
  for (const poem of poems()) if (exhibits.push(exhibitOf(poem)) === POEMS_PER_SHEET) write();
  if (exhibits.length > 0 || total === 0) write();
}

/** Saves each poem that is not in the folder yet, and the contact sheet. Returns how many pages could not be cut. */
export async function writeCropFolder(
  project: Project,
  folder: string,
  pages: readonly number[],
  rowsOf: (page: number) => PoemRow[],
  task: Task,
): Promise<number> {
  const poemsOn = (page: number): PoemRow[] => rowsOf(page).filter(({ poem }) => poem === "yes");
  const isSaved = (poem: PoemRow): boolean => existsSync(join(folder, cropName(poem)));
  const withVerse = pages.filter((page) => poemsOn(page).length > 0);
  const due = withVerse.filter((page) => !poemsOn(page).every(isSaved));
  const underWay: PagePlace[] = [];
  function* jobs(): Generator<PartsWanted> {
    for (const place of eachPlace(project, due)) {
      underWay.push(place);
      yield { place, boxes: poemsOn(place.page).map((poem) => boxOf(poem as Box)), pictures: {} };
    }
  }
  let done = 0;
  let failed = 0;
  for await (const parts of runInOrder(project.runner, pagePartsJob, jobs(), task.signal)) {
    const place = underWay.shift() as PagePlace;
    if ("problem" in parts) {
      task.onNotice?.(skippedPage(place, parts.problem));
      failed++;
    } else {
      poemsOn(place.page).forEach((poem, at) => {
        // A run that is stopped must not leave half a picture under a poem's name.
        writeFileSync(join(folder, ".unfinished"), parts.pictures[at]);
        renameSync(join(folder, ".unfinished"), join(folder, cropName(poem)));
      });
    }
    task.onProgress?.({ step: "Saving crops", done: ++done, total: due.length });
  }
  writeContactSheets(folder, function* () {
    for (const page of withVerse) yield* poemsOn(page).filter(isSaved);
  });
  return failed;
}
