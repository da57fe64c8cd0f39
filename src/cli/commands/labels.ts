import { type Command, InvalidArgumentError, type Option } from "commander";
import type { Box } from "../../formats/format.ts";
import type { NewLabel } from "../../labels/record.ts";
import type { SampleOptions } from "../../labels/samples.ts";
import { counted } from "../../wording.ts";
import { addGroup, addProjectCommand } from "../command.ts";
import { byOption, filterOptions, option, seedOption, wholeNumber } from "../options.ts";
import { printJson, printRows, withPage } from "../output.ts";
import { tell } from "../progress.ts";
import { addSecondLookCommands } from "./second-look.ts";

const annotatorOption = (): Option =>
  option("--annotator <name>", "who judged (default: GLEANER_ANNOTATOR, or your login name)");

function parseBox(text: string): Box {
  const [x, y, w, h, ...rest] = text.split(",").map(Number);
  if (rest.length > 0 || ![x, y, w, h].every(Number.isFinite)) throw new InvalidArgumentError("Write it as x,y,w,h.");
  return { x, y, w, h };
}

export function addLabelCommands(program: Command): void {
  addProjectCommand<[string], SampleOptions & { awaiting?: boolean }>(
    program,
    {
      usage: "sample <genre>",
      summary: "Draw and record a random sample to verify.",
      examples: ["sample travel --size 50 --by century"],
      options: [
        option("--size <n>", "how many from each stratum (default: as many as it has wanted items)", wholeNumber(1)),
        byOption("one sample"),
        option("--awaiting", "draw nothing; list what earlier samples still need a verdict on"),
        seedOption(),
        ...filterOptions(),
      ],
    },
    async ({ project, args: [genre], options, task }) => {
      const { awaitingVerdict, drawSample } = await import("../../labels/samples.ts");
      const rows = options.awaiting ? awaitingVerdict(project, genre) : drawSample(project, genre, options, task);
      printRows(rows, [...withPage(rows, ["id", "title", "year"]), "stratum", "sample"], options);
    },
  );

  addProjectCommand<[string, string, string], Omit<NewLabel, "id" | "verdict">>(
    program,
    {
      usage: "label <genre> <id> <verdict>",
      summary: "Record one verdict: yes, partly, no or unsure. The verdict undo takes back your last one.",
      examples: ['label travel Z105518505 partly --page-range 12-40 --note "a journey inside a chronicle"'],
      options: [
        annotatorOption(),
        option("--note <text>", "a remark to keep with it"),
        option("--page-range <pages>", "where in the book the genre lies, such as 12-40,55"),
        option("--page <n>", "in an image genre, the page", wholeNumber(1)),
        option("--box <x,y,w,h>", "in an image genre, a box on the page, in its pixels", parseBox),
        option("--look-alike", "mark a no as easily taken for the genre"),
        option("--joint", "a decision reached together, which settles a conflict"),
      ],
    },
    async ({ project, args: [genre, id, text], options }) => {
      const { addLabel } = await import("../../labels/record.ts");
      const { parseVerdict } = await import("../../labels/spelling.ts");
      const { verdict, annotator } = addLabel(project, genre, { ...options, id, verdict: parseVerdict(text) });
      tell(`Saved: ${id}, ${verdict}, by ${annotator}.`);
    },
  );

  const labels = addGroup(
    program,
    "labels",
    "Bring labels in and out, and compare annotators.",
    "labels export travel",
  );
  addProjectCommand<[string, string], { annotator?: string }>(
    labels,
    {
      usage: "import <genre> <file>",
      summary: "Add the labels of a CSV, TSV or xlsx file with the columns id and label.",
      examples: ["labels import travel known.csv"],
      options: [annotatorOption()],
    },
    async ({ project, args: [genre, file], options, task }) => {
      const { importLabels } = await import("../../labels/import-labels.ts");
      const counts = await importLabels(project, genre, file, options, task);
      if (options.json) printJson(counts);
      tell(
        `Added ${counted(counts.added, "label")}${counts.known > 0 ? `; the project had the other ${counts.known}` : ""}.`,
      );
    },
  );

  addProjectCommand<[string]>(
    labels,
    {
      usage: "export <genre>",
      summary: "Print every label ever given, in the form that import takes back.",
      examples: ["labels export travel > labels.csv"],
    },
    async ({ project, args: [genre], options }) => {
      const { exportLabels, LABEL_COLUMNS } = await import("../../labels/export-labels.ts");
      printRows(exportLabels(project, genre), LABEL_COLUMNS, options, [
        "id",
        "label",
        "annotator",
        "time",
        "origin",
        "note",
      ]);
    },
  );
  addSecondLookCommands(labels);
}
