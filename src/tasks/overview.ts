import { basename } from "node:path";
import { countItems } from "../catalogue/items.ts";
import { type Genre, listGenres } from "../labels/genres.ts";
import type { Project } from "../project/project.ts";

export interface Overview {
  identity: string;
  name: string;
  items: number;
  withoutText: number;
  /** Those that have an image or OCR line boxes. */
  pages: number;
  genres: Genre[];
}

/** The part of `status` that the first screen needs, and that reads neither labels nor sources. */
export function overview(project: Project): Overview {
  return {
    identity: project.identity,
    name: basename(project.folder),
    items: countItems(project),
    withoutText: countItems(project, { without: "text" }),
    pages: project.database.value("SELECT count(*) FROM pages") as number,
    genres: listGenres(project),
  };
}
