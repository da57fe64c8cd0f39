import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Command, Option } from "commander";
import type { Filter } from "../../catalogue/filter.ts";
import { CURVE_COLUMNS, EVALUATION_COLUMNS, PAPER_COLUMNS, RELIABILITY_COLUMNS } from "../../evaluation/columns.ts";
import type { CurveOptions } from "../../evaluation/curve.ts";
import type { EvaluateOptions } from "../../evaluation/evaluate.ts";
import type { ReportOptions } from "../../publishing/report/report.ts";
import { addProjectCommand } from "../command.ts";
import { byOption, filterOptions, option, repeatable, seedOption, wholeNumber } from "../options.ts";
import { printJson, printRows, printText } from "../output.ts";
import { tell } from "../progress.ts";

type Plots = typeof import("../../publishing/plots/evaluation.ts");
type Plotted = { plot?: string };

const trialOptions = (): Option[] => [byOption("figures"), seedOption(), ...filterOptions()];
const plotOption = (): Option => option("--plot <file>", "also save the plot, as SVG");
const modelsOption = (): Option => repeatable("--model <name>", "only this model (default: all that suit the genre)");

function save(file: string, content: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

async function savePlot(
  file: string | undefined,
  draw: (plots: Plots) => ReturnType<Plots["curvePlot"]>,
): Promise<void> {
  if (file === undefined) return;
  const { plotToSvg } = await import("../../publishing/plots/svg.ts");
  save(file, plotToSvg(draw(await import("../../publishing/plots/evaluation.ts"))));
}

export function addEvaluationCommands(program: Command): void {
  addProjectCommand<[string], EvaluateOptions & Plotted & { model?: string[] }>(
    program,
    {
      usage: "evaluate <genre>",
      summary: "Test the models on the labels: cross-validation and held-out figures.",
      examples: ["evaluate travel --model default", "evaluate travel --recipe paper --by century"],
      options: [
        option("--recipe <name>", "give the table of the travelogue paper").choices(["paper"]),
        modelsOption(),
        plotOption(),
        ...trialOptions(),
      ],
    },
    async ({ project, args: [genre], options, task }) => {
      const { evaluate } = await import("../../evaluation/evaluate.ts");
      const rows = await evaluate(project, genre, { ...options, models: options.model }, task);
      const brief = [
        "stratum",
        "model",
        "split",
        "origin",
        "precision",
        "recall",
        "f1",
        "f1_low",
        "f1_high",
        "ap",
        "wanted",
      ];
      if (options.recipe) printRows(rows, PAPER_COLUMNS, options);
      else printRows(rows, EVALUATION_COLUMNS, options, brief);
      for (const supports of new Set(rows.map((row) => row.supports))) tell(supports);
      await savePlot(options.plot, ({ evaluationPlot }) => evaluationPlot(rows));
    },
  );

  addProjectCommand<[string], CurveOptions & Plotted>(
    program,
    {
      usage: "curve <genre>",
      summary: "Show how quality grows with the number of examples.",
      examples: ["curve travel --by century --plot curve.svg", "curve travel --model default --sizes 2,5,10"],
      options: [
        option("--model <name>", "the model to train (default: mlp for text, as in the paper; default for images)"),
        option("--sizes <list>", "examples of each kind (default: 5,10,15,20,25,30,50,100)", (list) =>
          list.split(",").map((size) => wholeNumber(1)(size.trim())),
        ),
        plotOption(),
        ...trialOptions(),
      ],
    },
    async ({ project, args: [genre], options, task }) => {
      const points = await (await import("../../evaluation/curve.ts")).curve(project, genre, options, task);
      printRows(points, CURVE_COLUMNS, options);
      await savePlot(options.plot, ({ curvePlot }) => curvePlot(points));
    },
  );

  addProjectCommand<[string], CurveOptions & Plotted>(
    program,
    {
      usage: "reliability <genre>",
      summary: "Check the probabilities of rank against the random sample.",
      examples: ["reliability travel --plot reliability.svg"],
      options: [option("--model <name>", "the model to check (default: default)"), plotOption(), ...trialOptions()],
    },
    async ({ project, args: [genre], options, task }) => {
      const bands = await (await import("../../evaluation/reliability.ts")).reliability(project, genre, options, task);
      printRows(bands, RELIABILITY_COLUMNS, options);
      await savePlot(options.plot, ({ reliabilityPlot }) => reliabilityPlot(bands));
    },
  );

  addProjectCommand<[string], ReportOptions & { model?: string[]; out?: string; figures?: string }>(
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
      const { fileStem } = await import("../../publishing/export/folders.ts");
      const { html, files } = await report(project, genre, { ...options, models: options.model }, task);
      const { figures, out = process.stdout.isTTY ? `${fileStem(genre)}-report.html` : undefined } = options;
      if (figures) for (const [name, content] of Object.entries(files)) save(join(figures, name), content);
      if (out === undefined) return options.json ? printJson({ html, files }) : printText(html);
      save(out, html);
      tell(`Wrote the report to ${out}`);
    },
  );

  addProjectCommand<[], Filter>(
    program,
    {
      usage: "editions",
      summary: "List the books that are editions, copies or volumes of one work.",
      examples: ["editions --language de"],
      options: filterOptions(),
    },
    async ({ project, options, task }) => {
      const { listEditions } = await import("../../catalogue/editions/editions.ts");
      printRows(await listEditions(project, options, task), ["group", "id", "title", "author", "year"], options);
    },
  );
}
