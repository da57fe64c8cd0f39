import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { UsageError } from "../../basics/errors.ts";
import type { Task } from "../../basics/task.ts";
import { didYouMean } from "../../basics/wording.ts";
import { type Genre, genreNamed } from "../../labels/genres.ts";
import type { Project } from "../../project/project.ts";
import { saveWhole } from "../../project/save.ts";
import { fileStem } from "../names.ts";
import { exportFormatsFor } from "../unit-finds.ts";
import { type Corpus, type CorpusOptions, gatherCorpus } from "./corpus.ts";
import { EXPORT_FORMAT_NAMES, EXPORT_FORMATS, type ExportFormat, type ExportFormatName } from "./formats.ts";
import { type FindRow, tableOf } from "./table.ts";

export interface ExportOptions extends CorpusOptions {
  format: ExportFormatName;
}

export interface ExportSummary {
  count: number;
  /** The texts and pictures that could not be read, each of which has had a notice. It grows until all is written. */
  problems: string[];
}

export interface Download extends ExportSummary {
  fileName: string;
  mediaType: string;
  body: AsyncIterable<Uint8Array>;
}

/** A genre's finds as the rows that the table formats hold. */
export async function exportTable(
  project: Project,
  genreName: string,
  options: CorpusOptions = {},
  task: Task = {},
): Promise<ExportSummary & { columns: string[]; rows: FindRow[] }> {
  const corpus = await gatherCorpus(project, genreName, options, task);
  return { ...(await tableOf(corpus)), ...summaryOf(corpus) };
}

/** A genre's finds as one file. A folder format comes as a zip, which is made while it is read. */
export async function exportDownload(
  project: Project,
  genreName: string,
  options: ExportOptions,
  task: Task = {},
): Promise<Download> {
  const format = formatNamed(genreNamed(project, genreName), options.format);
  const corpus = await gatherCorpus(project, genreName, options, task);
  const name = fileStem(corpus.genre.name) + ("folder" in format ? `-${options.format}` : "");
  const body =
    "folder" in format
      ? (await import("./zip.ts")).zipped((await format.folder())(corpus), name)
      : inOnePiece(await (await format.file())(corpus));
  return { fileName: name + format.extension, mediaType: format.mediaType, body, ...summaryOf(corpus) };
}

/** Writes a genre's finds to a file or a new folder. Without a `format`, the ending of `path` chooses it. */
export async function exportGenre(
  project: Project,
  genreName: string,
  path: string,
  options: Partial<ExportOptions> = {},
  task: Task = {},
): Promise<ExportSummary> {
  const genre = genreNamed(project, genreName);
  const name = options.format ?? formatOfPath(genre, path);
  const format = formatNamed(genre, name);
  if ("folder" in format && !/\.zip$/i.test(path)) {
    return saveWhole(path, "folder", async (folder) => {
      const corpus = await gatherCorpus(project, genreName, options, task);
      for await (const file of (await format.folder())(corpus)) await writeFile(join(folder, file.name), file.content);
      return summaryOf(corpus);
    });
  }
  return saveWhole(path, "file", async (file) => {
    const { body, count, problems } = await exportDownload(project, genreName, { ...options, format: name }, task);
    await writeFile(file, body);
    return { count, problems };
  });
}

function formatNamed(genre: Genre, name: ExportFormatName): ExportFormat {
  const suitable = exportFormatsFor(genre);
  if (suitable.includes(name)) return EXPORT_FORMATS[name];
  const cause = EXPORT_FORMAT_NAMES.includes(name)
    ? `${name} is for genres that are judged by image.`
    : `There is no format "${name}".${didYouMean(name, suitable)}`;
  throw new UsageError(`${cause} Choose one of: ${suitable.join(", ")}.`);
}

function formatOfPath(genre: Genre, path: string): ExportFormatName {
  const suitable = exportFormatsFor(genre);
  const fitting = suitable.filter((name) => path.toLowerCase().endsWith(EXPORT_FORMATS[name].extension));
  if (fitting.length === 1) return fitting[0];
  throw new UsageError(`Say what to write to ${path} with --format: ${suitable.join(", ")}.`);
}

function summaryOf({ finds, problems }: Corpus): ExportSummary {
  return { count: finds.length, problems };
}

async function* inOnePiece(content: string | Uint8Array): AsyncGenerator<Uint8Array> {
  yield typeof content === "string" ? Buffer.from(content) : content;
}
