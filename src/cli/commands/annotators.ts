import type { Command } from "commander";
import { counted } from "../../basics/wording.ts";
import { addGroup, addProjectCommand } from "../command.ts";
import { option } from "../options.ts";
import { printRows } from "../output.ts";
import { tell } from "../progress.ts";

export function addAnnotatorCommands(program: Command): void {
  const annotator = addGroup(program, "annotator", "List and rename those who have judged.", "annotator list");

  addProjectCommand(
    annotator,
    { usage: "list", summary: "List everyone who has given a verdict.", examples: ["annotator list"] },
    async ({ project, options }) => {
      printRows((await import("../../labels/annotators.ts")).listAnnotators(project), ["name", "labels"], options);
    },
  );

  addProjectCommand<[string, string], { join?: boolean }>(
    annotator,
    {
      usage: "rename <old> <new>",
      summary: "Give an annotator's labels another name, in every genre.",
      examples: ['annotator rename user "First reader"'],
      options: [option("--join", "the new name has verdicts already, and is the same person")],
    },
    async ({ project, args: [from, to], options }) => {
      const { annotatorNamed, renameAnnotator } = await import("../../labels/annotators.ts");
      tell(
        `${counted(renameAnnotator(project, from, to, options), "label now has", "labels now have")} the name ${to}.`,
      );
      if (from === annotatorNamed(project).annotator)
        tell("To go on under that name, set GLEANER_ANNOTATOR to it, or give --annotator.");
    },
  );

  addProjectCommand(
    annotator,
    { usage: "revert", summary: "Take back the last renaming.", examples: ["annotator revert"] },
    async ({ project }) => {
      const { undoRenaming } = await import("../../labels/annotators.ts");
      tell(`Gave ${counted(undoRenaming(project), "label")} the earlier name.`);
    },
  );
}
