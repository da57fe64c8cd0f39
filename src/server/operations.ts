import { createWriteStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { ImportOptions } from "../catalogue/import/import-sources.ts";
import { LiveRanking, type LiveRankingOptions } from "../discovery/review/live-ranking.ts";
import type { QueueName } from "../discovery/review/queues.ts";
import { csvText } from "../formats/table/spreadsheet-text.ts";
import { exportLabels, LABEL_COLUMNS } from "../labels/export-labels.ts";
import { genreNamed } from "../labels/genres.ts";
import type { Project } from "../project/project.ts";
import type { ExportOptions } from "../publishing/export/export.ts";
import type { Task } from "../task.ts";

const rankings = new Map<string, LiveRanking>();

/** The library's heavy functions, as another thread offers them. Each loads its code when it is first asked for. */
export function operationsOn(project: Project, task: Task) {
  return {
    async rank(genre: string, options: LiveRankingOptions) {
      const ranking = rankings.get(genre) ?? new LiveRanking(project, genreNamed(project, genre), options);
      // One genre's features at a time, so that memory does not grow with their number.
      rankings.clear();
      rankings.set(genre, ranking);
      return ranking.rank(task);
    },
    async pages(genre: string, units: number[], reader: { annotator: string; queue?: QueueName }) {
      const { shownPages } = await import("../discovery/review/sheet.ts");
      return shownPages(project, genreNamed(project, genre), units, reader);
    },
    async importCollection(sources: string[], options: ImportOptions) {
      return (await import("../discovery/import-collection.ts")).importCollection(project, sources, options, task);
    },
    async importLabels(genre: string, path: string, annotator: string) {
      return (await import("../labels/import-labels.ts")).importLabels(project, genre, path, { annotator }, task);
    },
    async drawSample(genre: string, options: { size?: number; by?: string }) {
      return (await import("../labels/samples.ts")).drawSample(project, genre, options, task).length;
    },
    async search(patterns: readonly string[]) {
      return (await import("../catalogue/search.ts")).matchingItems(project, patterns);
    },
    async editions(item: number) {
      return (await import("../catalogue/editions/editions.ts")).otherEditions(project, item, task);
    },
    async evaluate(genre: string) {
      return (await import("../evaluation/evaluate.ts")).evaluate(project, genre, { models: ["default"] }, task);
    },
    async curve(genre: string) {
      return (await import("../evaluation/curve.ts")).curve(project, genre, { model: "default" }, task);
    },
    async doubts(genre: string) {
      return (await (await import("../evaluation/doubts.ts")).doubts(project, genre, {}, task)).map(({ unit }) => unit);
    },
    async progress(genre: string) {
      const { awaiting, ...recall } = (await import("../evaluation/recall.ts")).recallSoFar(project, genre);
      return {
        recall: { ...recall, awaiting: awaiting.length },
        decades: (await import("../evaluation/finds.ts")).findsPerDecade(project, genre),
        discovery: (await import("../evaluation/discovery-table.ts")).discoveryTable(project, genre),
      };
    },
    async recall(genre: string, options: { more?: number; fresh?: boolean }) {
      const { awaiting } = await (await import("../evaluation/recall.ts")).recall(project, genre, options, task);
      return { awaiting: awaiting.length };
    },
    async backUp() {
      (await import("../project/rolling-backups.ts")).keepRollingBackups(project);
    },
    async report(path: string, genre: string) {
      const { report } = await import("../publishing/report/report.ts");
      await writeFile(path, (await report(project, genre, {}, task)).html);
      return { fileName: `${genre}-report.html`, mediaType: "text/html; charset=utf-8" };
    },
    async labels(path: string, genre: string) {
      await writeFile(path, csvText(exportLabels(project, genre), LABEL_COLUMNS));
      return { fileName: `${genre}-labels.csv`, mediaType: "text/csv; charset=utf-8" };
    },
    async export(path: string, genre: string, options: ExportOptions) {
      const { exportDownload } = await import("../publishing/export/export.ts");
      const { body, fileName, mediaType } = await exportDownload(project, genre, options, task);
      await pipeline(body, createWriteStream(path));
      return { fileName, mediaType };
    },
  };
}

export type Operations = ReturnType<typeof operationsOn>;
