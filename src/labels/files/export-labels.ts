import { oncePerKey } from "../../basics/collections.ts";
import { correctionHistory } from "../../catalogue/corrections.ts";
import { storedPassage } from "../../content/stored-passages.ts";
import type { Project } from "../../project/project.ts";
import type { Region } from "../../units/regions.ts";
import { regionIdOf } from "../../units/regions.ts";
import type { Genre } from "../genres.ts";
import { genreNamed } from "../genres.ts";
import type { Label } from "../label.ts";
import { everyLabel } from "../label.ts";
import { asExported, contentCell, pageContentCell } from "./label-content.ts";
import { passageCell } from "./passage-cell.ts";
import { sharedStudy } from "./share-study.ts";
import { studyCells } from "./study-cells.ts";

export const LABEL_COLUMNS = [
  ...["id", "label", "annotator", "time", "note", "origin", "sample", "region"],
  ...["page", "x", "y", "w", "h", "page_range", "look_alike", "joint", "model", "rank", "round", "title"],
  ...[
    "genre",
    "label_id",
    "as_exported",
    "withdraws",
    "follows",
    "login",
    "renamed",
    "content",
    "page_content",
    "samples",
  ],
  ...["tags", "corrections", "first_line", "last_page", "last_line", "passage"],
] as const;

export type LabelFileRow = Record<(typeof LABEL_COLUMNS)[number], string | number | null>;

/** Under `follows`, for a label that was the first on its item. An empty cell means that it is not known. */
export const FOLLOWS_NONE = "none";

/** Every label ever given in a genre, oldest first, in the form that `importLabels` takes back whole. */
export function exportLabels(project: Project, genreName: string): LabelFileRow[] {
  const genre = genreNamed(project, genreName);
  const contentOf = oncePerKey((item: number) => contentCell(project, item));
  const rows = everyLabel(project, genre).map((label) => rowOf(project, genre, label, contentOf(label.item)));
  if (rows.length === 0) return rows;
  const blank = Object.fromEntries(LABEL_COLUMNS.map((column) => [column, null])) as LabelFileRow;
  for (const [at, cell] of studyCells(sharedStudy(project, genre)).entries()) {
    rows[at] = { ...(rows[at] ?? blank), genre: genre.name, samples: cell };
  }
  return rows;
}

function rowOf(project: Project, genre: Genre, label: Label, content: string): LabelFileRow {
  const { database } = project;
  const item = database.get("SELECT id, title FROM all_items WHERE key = ?", label.item) as {
    id: string;
    title: string | null;
  };
  const region = label.region ? database.get<Region>("SELECT * FROM regions WHERE key = ?", label.region) : undefined;
  const corrections = correctionHistory(project, label.item);
  const passage = label.region ? storedPassage(project, label.region) : undefined;
  const { x = null, y = null, w = null, h = null } = region ?? {};
  return {
    id: item.id,
    label: label.verdict,
    annotator: label.annotator,
    time: label.time,
    note: label.note,
    origin: label.origin,
    sample: label.sample,
    region: regionIdOf(project, label.region) ?? null,
    page:
      passage?.firstPage ?? database.value<number>("SELECT number FROM all_pages WHERE key = ?", label.page) ?? null,
    ...{ x, y, w, h },
    page_range: label.pageRange,
    look_alike: label.lookAlike ? "yes" : null,
    joint: label.joint ? "yes" : null,
    model: label.model,
    rank: label.rank,
    round: label.round,
    title: item.title,
    genre: genre.name,
    label_id: label.id,
    as_exported: asExported(label.verdict, label.note, item.id),
    withdraws: label.withdraws,
    follows: label.follows && (label.follows.join(" ") || FOLLOWS_NONE),
    login: label.login,
    // As text, since a spreadsheet would drop the milliseconds of a time.
    renamed: label.renamed && `at ${label.renamed}`,
    content,
    page_content: label.page && !passage ? pageContentCell(project, label.page) : null,
    samples: null,
    tags: label.tags.join("; ") || null,
    corrections: corrections.length > 0 ? JSON.stringify(corrections) : null,
    first_line: passage?.firstLine ?? null,
    last_page: passage?.lastPage ?? null,
    last_line: passage?.lastLine ?? null,
    passage: passage ? passageCell(passage) : null,
  };
}
