import type { Command, Option } from "commander";
import { CURVE_COLUMNS, EVALUATION_COLUMNS, PAPER_COLUMNS, RELIABILITY_COLUMNS } from "../../evaluation/columns.ts";
import type { CurveOptions } from "../../evaluation/curve.ts";
import type { EvaluateOptions } from "../../evaluation/evaluate.ts";
import type { Plotted } from "../../publishing/plots/svg.ts";
import { addProjectCommand } from "../command.ts";
import { byOption, filterOptions, listOf, modelsOption, option, seedOption, wholeNumber } from "../options.ts";
import { printRows } from "../output.ts";
import { tell } from "../progress.ts";

type PlotFlag = { plot?: string };

const BRIEF = ["stratum", "model", "split", "origin", "precision", "recall", "f1", "f1_low", "f1_high", "ap", "wanted"];

const trialOptions = (): Option[] => [
  option("--plot <file>", "also save the plot, as SVG"),
  byOption("figures"),
  seedOption(),
  ...filterOptions(),
];

async function plotIfAsked({ plot }: PlotFlag, plotted: Plotted): Promise<void> {
  if (plot !== undefined) await (await import("../../publishing/plots/svg.ts")).savePlot(plot, plotted);
}

export function addEvaluationCommands(program: Command): void {
  addProjectCommand<[string], EvaluateOptions & PlotFlag>(
    program,
    {
      usage: "evaluate <genre>",
      summary: "Test the models on the labels: cross-validation and held-out figures.",
      examples: ["evaluate travel --model default", "evaluate travel --recipe paper --by century"],
      options: [
        option("--recipe <name>", "give the table of the travelogue paper").choices(["paper"]),
        modelsOption(),
        ...trialOptions(),
      ],
    },
    async ({ project, args: [genre], options, task }) => {
      const { evaluate } = await import("../../evaluation/evaluate.ts");
      const rows = await evaluate(project, genre, options, task);
      if (options.recipe) printRows(rows, PAPER_COLUMNS, options);
      else printRows(rows, EVALUATION_COLUMNS, options, BRIEF);
      for (const supports of new Set(rows.map((row) => row.supports))) tell(supports);
      await plotIfAsked(options, { of: "evaluate", rows });
    },
  );

  addProjectCommand<[string], CurveOptions & PlotFlag>(
    program,
    {
      usage: "curve <genre>",
      summary: "Show how quality grows with the number of examples.",
      examples: ["curve travel --by century --plot curve.svg", "curve travel --model default --sizes 2,5,10"],
      options: [
        option("--model <name>", "the model to train (default: mlp for text, as in the paper; default for images)"),
        option("--sizes <list>", "examples of each kind (default: 5,10,15,20,25,30,50,100)", listOf(wholeNumber(1))),
        ...trialOptions(),
      ],
    },
    async ({ project, args: [genre], options, task }) => {
      const points = await (await import("../../evaluation/curve.ts")).curve(project, genre, options, task);
      printRows(points, CURVE_COLUMNS, options);
      await plotIfAsked(options, { of: "curve", rows: points });
    },
  );

  addProjectCommand<[string], CurveOptions & PlotFlag>(
    program,
    {
      usage: "reliability <genre>",
      summary: "Check the probabilities of rank against the random sample.",
      examples: ["reliability travel --plot reliability.svg"],
      options: [option("--model <name>", "the model to check (default: default)"), ...trialOptions()],
    },
    async ({ project, args: [genre], options, task }) => {
      const bands = await (await import("../../evaluation/reliability.ts")).reliability(project, genre, options, task);
      printRows(bands, RELIABILITY_COLUMNS, options);
      await plotIfAsked(options, { of: "reliability", rows: bands });
    },
  );
}
