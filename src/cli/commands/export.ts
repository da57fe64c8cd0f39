import { type Command, InvalidArgumentError } from "commander";
import { UsageError } from "../../errors.ts";
import type { CorpusOptions } from "../../publishing/export/corpus.ts";
import type { ExportSummary } from "../../publishing/export/export.ts";
import { EXPORT_FORMAT_NAMES, EXPORT_FORMATS, type ExportFormatName } from "../../publishing/export/formats.ts";
import { counted } from "../../wording.ts";
import { addProjectCommand } from "../command.ts";
import { columnsOption, filterOptions, modelOptions, option, wholeNumber } from "../options.ts";
import { printRows, printText } from "../output.ts";
import { tell } from "../progress.ts";

type ExportFlags = CorpusOptions & { format?: ExportFormatName; out?: string; column?: string[] };

const VERDICTS = ["yes", "partly", "no", "unsure", "conflict"];
const BRIEF_COLUMNS = ["id", "page", "title", "year", "verdict", "annotators", "origin"];

function verdictList(value: string): string[] {
  const verdicts = value.toLowerCase().split(/\s*,\s*/);
  if (verdicts.every((verdict) => VERDICTS.includes(verdict))) return verdicts;
  throw new InvalidArgumentError(`Give some of ${VERDICTS.join(",")}.`);
}

function formatOfPath(path: string): ExportFormatName {
  const fitting = EXPORT_FORMAT_NAMES.filter((name) => path.toLowerCase().endsWith(EXPORT_FORMATS[name].extension));
  if (fitting.length === 1) return fitting[0];
  throw new UsageError(`Say what to write to ${path} with --format: ${EXPORT_FORMAT_NAMES.join(", ")}.`);
}

function conclude({ count, problems }: ExportSummary, path?: string): void {
  for (const problem of problems) tell(problem);
  if (problems.length > 0) process.exitCode = 1;
  if (path) tell(`Exported ${counted(count, "find")} to ${path}`);
  if (count === 0) tell("There are no such finds yet. Label some with gleaner review, or add --unreviewed 100.");
}

export function addExportCommand(program: Command): void {
  addProjectCommand<[string], ExportFlags>(
    program,
    {
      usage: "export <genre>",
      summary: "Export what was found, for a spreadsheet, Zotero, Voyant, a notebook or a IIIF viewer.",
      examples: [
        "export travel --format ris --out travel.ris",
        "export travel --format texts --out corpus --unreviewed 200",
        "export verse --format crops --out poems",
      ],
      options: [
        option("--format <name>", EXPORT_FORMAT_NAMES.join(", "), (name) => name.toLowerCase()),
        option("-o, --out <path>", "the file, folder or zip to write (default: standard output, for text)"),
        option("--verdicts <list>", `which of ${VERDICTS.join(",")} (default: yes,partly)`, verdictList),
        option("--unreviewed [n]", "add the model's unreviewed finds, or its best n, marked as such", wholeNumber(1)),
        columnsOption(),
        ...filterOptions(),
        ...modelOptions(),
      ],
    },
    async ({ project, args: [genre], options, task }) => {
      const chosen = { ...options, columns: options.column };
      const format = options.format ?? (options.out === undefined ? undefined : formatOfPath(options.out));
      const { exportDownload, exportGenre, exportTable } = await import("../../publishing/export/export.ts");
      if (format === undefined) {
        const { rows, columns, ...summary } = await exportTable(project, genre, chosen, task);
        const brief = columns.filter((column) => BRIEF_COLUMNS.includes(column) || options.column?.includes(column));
        printRows(rows, columns, options, brief);
        return conclude(summary);
      }
      const { fileStem } = await import("../../publishing/export/folders.ts");
      const isFolder = "folder" in (EXPORT_FORMATS[format] ?? {});
      const isUnfit = isFolder || (format === "xlsx" && process.stdout.isTTY);
      const out = options.out ?? (isUnfit ? `${fileStem(genre)}${isFolder ? "-" : "."}${format}` : undefined);
      if (out !== undefined) return conclude(await exportGenre(project, genre, out, { ...chosen, format }, task), out);
      const download = await exportDownload(project, genre, { ...chosen, format }, task);
      for await (const piece of download.body) {
        if (process.stdout.isTTY) printText(Buffer.from(piece).toString());
        else process.stdout.write(piece);
      }
      conclude(download);
    },
  );
}
