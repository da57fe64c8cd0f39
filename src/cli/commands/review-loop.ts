import { type Command, InvalidArgumentError } from "commander";
import { asArgument } from "../../basics/wording.ts";
import type { RecallOptions } from "../../evaluation/recall.ts";
import type { SimulateOptions } from "../../evaluation/simulate.ts";
import type { StoppingOptions } from "../../evaluation/stopping.ts";
import { addProjectCommand } from "../command.ts";
import { labelFileOptions } from "../label-file-options.ts";
import { byOption, filterOptions, modelOptions, option, seedOption, wholeNumber } from "../options.ts";
import { printJson, printRows, withPage } from "../output.ts";
import { tell } from "../progress.ts";

/** "90", "90%" and "0.9" are the same. */
function share(typed: string): number {
  const number = Number(typed.replace(/\s*%$/, "").replace(",", "."));
  const value = number > 1 || typed.endsWith("%") ? number / 100 : number;
  if (value > 0 && value <= 1) return value;
  throw new InvalidArgumentError("Give a percentage, such as 90.");
}

export function addReviewLoopCommands(program: Command): void {
  addProjectCommand<[string], StoppingOptions>(
    program,
    {
      usage: "enough <genre>",
      summary: "Say whether the verdicts so far let you claim a recall and stop, or the cheapest way to that.",
      examples: ["enough travel", "enough travel --target 80"],
      options: [option("--target <percent>", "the recall that you want to claim (default: 90)", share), ...filterOptions()],
    },
    async ({ project, args: [genre], options }) => {
      const { stoppingAdvice, stoppingRow } = await import("../../evaluation/stopping.ts");
      const advice = stoppingAdvice(project, genre, options);
      const { summary, assumption, supported, ways, target } = advice;
      const row = stoppingRow(advice);
      if (options.json) printJson({ ...row, summary, assumption });
      else printRows([row], Object.keys(row), options);
      tell(summary);
      if (supported !== undefined) tell(assumption);
      if (ways) tell(`A sample needs no such assumption: gleaner recall ${asArgument(genre)} --fresh --target ${Number(target.toFixed(3))}`);
    },
  );

  addProjectCommand<[string], RecallOptions>(
    program,
    {
      usage: "recall <genre>",
      summary: "Estimate how much is left to find. It first draws a random sample for you to judge.",
      examples: ["recall travel", "recall travel --more 200"],
      options: [
        option(
          "--size <n>",
          "the size of a new sample (default: a tenth of the unread, from 60 to 400)",
          wholeNumber(10),
        ),
        option("--target <percent>", "make a new sample just large enough to show this recall, if it has no hit", share),
        option("--more <n>", "add n to the sample, to narrow the interval", wholeNumber(1)),
        option("--fresh", "draw a new sample, as is wise after much further reading"),
        seedOption(),
        ...filterOptions(),
      ],
    },
    async ({ project, args: [genre], options, task }) => {
      const { recall, recallRow } = await import("../../evaluation/recall.ts");
      const result = await recall(project, genre, options, task);
      const { awaiting, summary } = result;
      const row = recallRow(result);
      if (options.json) printJson({ ...row, summary, awaiting });
      else if (awaiting.length > 0) printRows(awaiting, withPage(awaiting, ["id", "title", "year"]), options);
      else printRows([row], Object.keys(row), options);
      tell(
        awaiting.length > 0
          ? `${summary} Judge them in gleaner review or with gleaner label, then run this again.`
          : summary,
      );
      if (awaiting.length > 0) tell(`Your verdicts so far may be enough without it. See: gleaner enough ${asArgument(genre)}`);
    },
  );

  addProjectCommand<[string], { by?: string }>(
    program,
    {
      usage: "discovery <genre>",
      summary: "Show each round's hit rate against chance, and the finds that the catalogue search missed.",
      examples: ["discovery travel --by century"],
      options: [byOption("figures")],
    },
    async ({ project, args: [genre], options }) => {
      const { DISCOVERY_COLUMNS, discoveryTable } = await import("../../evaluation/discovery-table.ts");
      const rows = discoveryTable(project, genre, options);
      printRows(
        rows,
        DISCOVERY_COLUMNS,
        options,
        DISCOVERY_COLUMNS.filter((name) => !/^chance_(low|high)/.test(name)),
      );
      if (!rows.some(({ chance_read }) => chance_read > 0))
        tell("The chance rate needs a judged random sample. Draw one with: gleaner sample GENRE");
    },
  );

  addProjectCommand<[string], SimulateOptions>(
    program,
    {
      usage: "simulate <genre>",
      summary: "Replay the review loop with a file of known verdicts. It stores no label.",
      examples: ["simulate travel --gold gold.csv --batch 5"],
      options: [
        option("--gold <file>", "a table with id,label").makeOptionMandatory(),
        option("--batch <n>", "how many are read between two trainings (default: 10)", wholeNumber(1)),
        ...labelFileOptions(),
        ...modelOptions(),
        ...filterOptions(),
      ],
    },
    async ({ project, args: [genre], options, task }) => {
      const rows = await (await import("../../evaluation/simulate.ts")).simulate(project, genre, options, task);
      printRows(rows, withPage(rows, ["id", "label", "round", "title", "year"]), options);
    },
  );
}
