import type { Command } from "commander";
import { UsageError } from "../../basics/errors.ts";
import type { AidaStudies, StudyOptions } from "../../evaluation/aida/studies.ts";
import type { AidaSettings } from "../../image/aida/model.ts";
import { addCommand, addGroup, addProjectCommand, type Call, withProject } from "../command.ts";
import { listOf, option, seedOption } from "../options.ts";
import { printRows } from "../output.ts";
import { tell } from "../progress.ts";
import { type SourceFlags, sourceOptions, withColumnNames } from "../source-options.ts";

type StudyFlags = StudyOptions & SourceFlags & { out: string; examples?: string };

const COLUMNS = ["study", "setting", "correlation", "epochs", "accuracy", "precision", "recall", "f1"];

async function study({ args: [names], options, task }: Call<[string[]], StudyFlags>): Promise<AidaStudies> {
  const { examples } = options;
  if (examples) {
    const { aidaStudiesOn } = await import("../../evaluation/aida/study-folder.ts");
    const studies = await aidaStudiesOn(names, { ...withColumnNames(options), examples }, task);
    if (studies.skipped.length > 0) process.exitCode = 1;
    return studies;
  }
  if (names.length > 1) throw new UsageError("Name one genre, or give the snippets' labels with --examples FILE.");
  const { aidaStudies } = await import("../../evaluation/aida/studies.ts");
  return withProject(options, (project) => aidaStudies(project, names[0], options, task));
}

export function addAidaCommands(program: Command): void {
  const aida = addGroup(program, "aida", "Set and study Project Aida's network.", "aida studies verse");

  addCommand<[string[]], StudyFlags>(
    aida,
    {
      usage: "studies <genre|sources...>",
      summary: "Run Aida's three studies, ten-fold: feature correlation, network settings, and fusion of the blurs.",
      examples: ["aida studies snippets --examples labels.csv --out studies", "aida studies verse --hidden 4,8,32"],
      options: [
        option("--examples <file>", "work with no project, from a table with id, label and the page each is from"),
        option("--out <folder>", "where the tables and plots go").default("aida-studies"),
        option("--hidden <list>", "numbers of hidden nodes to try (default: 2,4,8,16)", listOf(Number)),
        option("--rate <list>", "learning rates to try (default: 0.01,0.1,0.5)", listOf(Number)),
        option("--momentum <list>", "momenta to try (default: 0,0.5,0.9)", listOf(Number)),
        seedOption(),
        ...sourceOptions(),
      ],
    },
    async (call) => {
      const studies = await study(call);
      const { studyRows, writeAidaStudies } = await import("../../publishing/aida-studies.ts");
      writeAidaStudies(studies, call.options.out);
      printRows(studyRows(studies), COLUMNS, call.options);
      tell(`For the full tables and the plots, open index.html in ${call.options.out}.`);
    },
  );

  addProjectCommand<[string], Partial<AidaSettings>>(
    aida,
    {
      usage: "set <genre>",
      summary: "Set or show the network that --model aida trains for a genre.",
      examples: ["aida set verse --hidden 16 --rate 0.05 --momentum 0.9"],
      options: [
        option("--hidden <n>", "hidden nodes (at first 8)", Number),
        option("--rate <x>", "learning rate (at first 0.01)", Number),
        option("--momentum <x>", "momentum (at first 0.9)", Number),
      ],
    },
    async ({ project, args: [genre], options }) => {
      const { setAidaSettings } = await import("../../models/pages/aida-settings.ts");
      printRows([setAidaSettings(project, genre, options)], ["hidden", "rate", "momentum"], options);
    },
  );
}
