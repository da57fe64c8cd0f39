import type { Command } from "commander";
import { counted } from "../../basics/wording.ts";
import type { ExportOptions, ExportSummary } from "../../publishing/export/export.ts";
import { EXPORT_FORMAT_NAMES, EXPORT_FORMATS, type ExportFormatName } from "../../publishing/export/formats.ts";
import { fileStem } from "../../publishing/names.ts";
import type { ReportOptions } from "../../publishing/report/report.ts";
import { addProjectCommand } from "../command.ts";
import {
  byOption,
  columnsOption,
  filterOptions,
  listOf,
  modelOptions,
  modelsOption,
  option,
  seedOption,
  wholeNumber,
} from "../options.ts";
import { printJson, printRows, printText } from "../output.ts";
import { tell } from "../progress.ts";

const BRIEF = ["id", "page", "title", "year", "verdict", "annotators", "origin"];

const lowerCase = (text: string): string => text.toLowerCase();

/** Where that goes which standard output cannot take. */
function usualPath(genre: string, format?: ExportFormatName): string | undefined {
  if (format && "folder" in (EXPORT_FORMATS[format] ?? {})) return `${fileStem(genre)}-${format}`;
  return format === "xlsx" && process.stdout.isTTY ? `${fileStem(genre)}.xlsx` : undefined;
}

function conclude({ count, problems }: ExportSummary, path?: string): void {
  if (problems.length > 0) process.exitCode = 1;
  if (path) tell(`Exported ${counted(count, "find")} to ${path}`);
  if (count === 0) tell("There are no such finds yet. Label some with gleaner review, or add --unreviewed 100.");
}

export function addPublishingCommands(program: Command): void {
  addProjectCommand<[string], ReportOptions>(
    program,
    {
      usage: "report <genre>",
      summary: "Write one HTML page with the finds, figures, plots and a methods paragraph.",
      examples: ["report travel --by century --out travel.html", "report travel --model default --figures figures"],
      options: [
        option("-o, --out <file>", "where to write it (default: standard output in a pipe, else GENRE-report.html)"),
        option("--figures <folder>", "also save each plot as SVG and each table as CSV"),
        modelsOption(),
        byOption("figures"),
        seedOption(),
      ],
    },
    async ({ project, args: [genre], options, task }) => {
      const { report } = await import("../../publishing/report/report.ts");
      const { out = process.stdout.isTTY ? `${fileStem(genre)}-report.html` : undefined } = options;
      const written = await report(project, genre, { ...options, out }, task);
      if (out !== undefined) tell(`Wrote the report to ${out}`);
      else if (options.json) printJson(written);
      else printText(written.html);
    },
  );

  addProjectCommand<[string], Partial<ExportOptions> & { out?: string }>(
    program,
    {
      usage: "export <genre>",
      summary: "Export what was found, for a spreadsheet, Zotero, Voyant, a notebook or a IIIF viewer.",
      examples: [
        "export travel --out travel.ris",
        "export travel --format texts --out corpus --unreviewed 200",
        "export verse --format crops --out poems",
      ],
      options: [
        option("--format <name>", `${EXPORT_FORMAT_NAMES.join(", ")} (default: by the ending of --out)`, lowerCase),
        option("-o, --out <path>", "the file, folder or zip to write (default: standard output, for text)"),
        option("--verdicts <list>", "which of yes,partly,no,unsure,conflict (default: yes,partly)", listOf(lowerCase)),
        option("--unreviewed [n]", "add the model's unreviewed finds, or its best n, marked as such", wholeNumber(1)),
        option("--tag <tag>", "only what has this tag"),
        columnsOption(),
        ...filterOptions(),
        ...modelOptions(),
      ],
    },
    async ({ project, args: [genre], options, task }) => {
      const { exportDownload, exportGenre, exportTable } = await import("../../publishing/export/export.ts");
      const { format, out = usualPath(genre, format) } = options;
      if (out !== undefined) return conclude(await exportGenre(project, genre, out, options, task), out);
      if (format === undefined) {
        const { rows, columns, ...summary } = await exportTable(project, genre, options, task);
        const brief = columns.filter((column) => BRIEF.includes(column) || options.columns?.includes(column));
        printRows(rows, columns, options, brief);
        return conclude(summary);
      }
      const download = await exportDownload(project, genre, { ...options, format }, task);
      for await (const piece of download.body) printText(piece);
      conclude(download);
    },
  );
}
