import { existsSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { GleanerError, UsageError } from "../../errors.ts";
import { genreNamed } from "../../labels/genres.ts";
import { DATABASE_NAME, type Project } from "../../project/project.ts";
import { didYouMean } from "../../suggest.ts";
import type { Task } from "../../task.ts";
import { type Corpus, type CorpusOptions, gatherCorpus } from "./corpus.ts";
import { fileStem } from "./folders.ts";
import { EXPORT_FORMAT_NAMES, EXPORT_FORMATS, type ExportFormatName, exportFormatsFor } from "./formats.ts";
import { type FindRow, tableOf } from "./table.ts";

export interface ExportOptions extends CorpusOptions {
  format: ExportFormatName;
}

export interface ExportSummary {
  count: number;
  /** The texts and pictures that could not be read. It is complete once all has been written. */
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
  const corpus = await corpusFor(project, genreName, options, task);
  const format = EXPORT_FORMATS[options.format];
  const name = fileStem(corpus.genre.name) + ("folder" in format ? `-${options.format}` : "");
  const body =
    "folder" in format
      ? (await import("./zip.ts")).zipped((await format.folder())(corpus), name)
      : inOnePiece(await (await format.file())(corpus));
  return { fileName: name + format.extension, mediaType: format.mediaType, body, ...summaryOf(corpus) };
}

/** Writes a genre's finds to a file, or to a new folder. Nothing is at `path` until all of it is. */
export async function exportGenre(
  project: Project,
  genreName: string,
  path: string,
  options: ExportOptions,
  task: Task = {},
): Promise<ExportSummary> {
  const format = EXPORT_FORMATS[options.format];
  const folder = format && "folder" in format && !/\.zip$/i.test(path) ? format.folder : undefined;
  checkDestination(path, folder !== undefined);
  const unfinished = join(dirname(resolve(path)), `.${basename(resolve(path))}.unfinished`);
  const discard = (): void => rmSync(unfinished, { recursive: true, force: true });
  discard();
  process.once("exit", discard);
  mkdirSync(dirname(unfinished), { recursive: true });
  try {
    let summary: ExportSummary;
    if (folder) {
      const corpus = await corpusFor(project, genreName, options, task);
      mkdirSync(unfinished);
      for await (const { name, content } of (await folder())(corpus)) await writeFile(join(unfinished, name), content);
      summary = summaryOf(corpus);
      if (existsSync(path)) rmdirSync(path);
    } else {
      const { body, count, problems } = await exportDownload(project, genreName, options, task);
      await writeFile(unfinished, body);
      summary = { count, problems };
    }
    renameSync(unfinished, path);
    return summary;
  } finally {
    process.off("exit", discard);
    discard();
  }
}

function checkDestination(path: string, isFolder: boolean): void {
  if (!existsSync(path)) return;
  const stats = statSync(path);
  // Files left from an earlier export would pass for finds.
  const isFree = isFolder ? stats.isDirectory() && readdirSync(path).length === 0 : stats.isFile();
  if (!isFree || basename(path).toLowerCase().startsWith(DATABASE_NAME)) {
    throw new GleanerError(`${path} is in use. Name a new ${isFolder ? "or empty folder" : "file"} with --out.`);
  }
}

async function corpusFor(project: Project, genreName: string, options: ExportOptions, task: Task): Promise<Corpus> {
  const suitable = exportFormatsFor(genreNamed(project, genreName));
  if (!suitable.includes(options.format)) {
    const cause = EXPORT_FORMAT_NAMES.includes(options.format)
      ? `${options.format} is for genres that are judged by image.`
      : `There is no format "${options.format}".${didYouMean(options.format, suitable)}`;
    throw new UsageError(`${cause} Choose one of: ${suitable.join(", ")}.`);
  }
  return gatherCorpus(project, genreName, options, task);
}

function summaryOf({ finds, problems }: Corpus): ExportSummary {
  return { count: finds.length, problems };
}

async function* inOnePiece(content: string | Uint8Array): AsyncGenerator<Uint8Array> {
  yield typeof content === "string" ? Buffer.from(content) : content;
}
