import { UsageError } from "../../basics/errors.ts";
import type { Task } from "../../basics/task.ts";
import { didYouMean } from "../../basics/wording.ts";
import { describeItems, itemKeys } from "../../catalogue/items.ts";
import { type Genre, genreNamed } from "../../labels/genres.ts";
import { VERDICTS } from "../../labels/label.ts";
import type { Standing } from "../../labels/verdicts.ts";
import type { Project } from "../../project/project.ts";
import type { RankOptions } from "../../ranking/rank.ts";
import { lookUpUnits } from "../../units/units.ts";
import { UNIT_PUBLISHING } from "../unit-finds.ts";
import type { BareFind, Find } from "./find.ts";

export interface CorpusOptions extends Omit<RankOptions, "top" | "explain"> {
  /** By default yes and partly. */
  verdicts?: readonly Standing["verdict"][];
  /** Adds finds that nobody has reviewed: the model's best so many, or all that it takes for the genre. */
  unreviewed?: number | boolean;
}

/** What a format is given to write. */
export interface Corpus {
  project: Project;
  genre: Genre;
  finds: Find[];
  /** Further catalogue columns that each find's item has. */
  columns: readonly string[];
  task: Task;
  problems: string[];
}

/** For a text or picture that cannot be read. The export goes on without it. */
export function noteProblem({ problems, task }: Corpus, message: string): void {
  problems.push(message);
  task.onNotice?.(message);
}

const STANDINGS: Standing["verdict"][] = [...VERDICTS, "conflict"];

/** The reviewed finds in their sources' order, then the unreviewed ones, best first. */
export async function gatherCorpus(
  project: Project,
  genreName: string,
  options: CorpusOptions,
  task: Task,
): Promise<Corpus> {
  const genre = genreNamed(project, genreName);
  const { verdicts = ["yes", "partly"], columns = [], language, year, where } = options;
  const unknown = verdicts.find((verdict) => !STANDINGS.includes(verdict));
  if (unknown !== undefined) {
    throw new UsageError(
      `"${unknown}" is no verdict.${didYouMean(unknown, STANDINGS)} Give some of: ${STANDINGS.join(", ")}.`,
    );
  }
  const within = language || year || where?.length ? new Set(itemKeys(project, { language, year, where })) : undefined;
  const all = (await UNIT_PUBLISHING[genre.countedBy].finds(project, genre, options, task)).filter(
    ({ itemKey }) => within?.has(itemKey) ?? true,
  );
  const reviewed = all
    .filter(({ verdict }) => verdict !== "unreviewed" && verdicts.includes(verdict))
    .sort((one, other) => one.itemKey - other.itemKey || (one.pageKey ?? 0) - (other.pageKey ?? 0));
  const unreviewed = all.filter(({ verdict }) => verdict === "unreviewed");
  if (options.unreviewed === true && unreviewed.length === 0) {
    task.onNotice?.(
      "The model takes nothing unreviewed for the genre. To get its best guesses, give a number of them.",
    );
  }
  const finds = describe(project, genre, [...reviewed, ...unreviewed], columns);
  return { project, genre, finds, columns, task, problems: [] };
}

function describe(project: Project, genre: Genre, bareFinds: BareFind[], columns: readonly string[]): Find[] {
  const keys = bareFinds.map(({ itemKey }) => itemKey);
  const items = describeItems(project, keys, columns);
  const pageKeys = bareFinds.flatMap(({ pageKey }) => pageKey ?? []);
  const pages =
    pageKeys.length > 0 ? lookUpUnits<{ page: number }>(project, genre, pageKeys, { page: "pages.number" }) : [];
  return bareFinds.map((bareFind, at) => {
    const [item, page] = [items[at], pages[at]?.page];
    return { ...bareFind, item, page, id: bareFind.region?.id ?? (page ? `${item.id}/p${page}` : item.id) };
  });
}

/** Gives its text to each find that is a part of a page. */
export async function addPartTexts(corpus: Corpus): Promise<void> {
  if (corpus.finds.some(({ pageKey }) => pageKey)) await (await import("./page-parts.ts")).addTexts(corpus);
}
