import { Command } from "commander";
import { VERSION } from "../installation.ts";
import { addCatalogueCommands } from "./commands/catalogue.ts";
import { addEvaluationCommands } from "./commands/evaluation.ts";
import { addExportCommand } from "./commands/export.ts";
import { addGenreCommands } from "./commands/genres.ts";
import { addLabelCommands } from "./commands/labels.ts";
import { addPoemCommands } from "./commands/poems.ts";
import { addProgressCommands } from "./commands/progress.ts";
import { addProjectCommands } from "./commands/project.ts";
import { addRankingCommands } from "./commands/ranking.ts";
import { addReviewCommand } from "./commands/review.ts";
import { addUpkeepCommands } from "./commands/upkeep.ts";
import { addWorkerCommand } from "./commands/worker.ts";
import { wholeNumber } from "./options.ts";

export function buildProgram(): Command {
  const program = new Command("gleaner")
    .description("Finds a genre in a digitised collection too large to read.")
    .version(VERSION)
    .option("-C, --project <folder>", "the project (default: the nearest at or above the working folder)")
    .option("--json", "give results as JSON (default: a table on a terminal, CSV in a pipe)")
    .option("--threads <n>", "threads for heavy work (default: one per core)", wholeNumber(1))
    .showHelpAfterError("Add --help to see how it is used.")
    .configureHelp({ showGlobalOptions: true })
    .addHelpText("after", "\nExample:\n  gleaner find books --examples known.csv --catalogue catalogue.xlsx --top 20")
    .exitOverride();
  for (const add of [
    addRankingCommands,
    addPoemCommands,
    addProjectCommands,
    addCatalogueCommands,
    addGenreCommands,
    addLabelCommands,
    addReviewCommand,
    addEvaluationCommands,
    addProgressCommands,
    addExportCommand,
    addUpkeepCommands,
    addWorkerCommand,
  ]) {
    add(program);
  }
  return program;
}
