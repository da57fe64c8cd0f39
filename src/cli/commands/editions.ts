import type { Command } from "commander";
import { counted } from "../../basics/wording.ts";
import type { Filter } from "../../catalogue/filter.ts";
import type { DecisionOptions } from "../../labels/decide-editions.ts";
import { addProjectCommand } from "../command.ts";
import { annotatorOption, filterOptions } from "../options.ts";
import { printRows } from "../output.ts";
import { tell } from "../progress.ts";

const deciding = (): Promise<typeof import("../../labels/decide-editions.ts")> =>
  import("../../labels/decide-editions.ts");

export function addEditionCommands(program: Command): void {
  const editions = addProjectCommand<[], Filter>(
    program,
    {
      usage: "editions",
      summary: "List the books that are editions, copies or volumes of one work, and say why.",
      examples: ["editions --language de"],
      options: filterOptions(),
    },
    async ({ project, options, task }) => {
      const { listEditions } = await import("../../search/editions/editions.ts");
      const columns = ["group", "id", "title", "author", "year", "work", "why"];
      printRows(await listEditions(project, options, task), columns, options, ["group", "id", "title", "year", "why"]);
    },
  );

  addProjectCommand<[string[]], DecisionOptions>(
    editions,
    {
      usage: "split <ids...>",
      summary: "Say that these books are different works. With one id, take that book out of its group.",
      examples: ["editions split N15372 N20356"],
      options: [annotatorOption()],
    },
    async ({ project, args: [ids], options, task }) => {
      await (await deciding()).splitEditions(project, ids, options, task);
      tell(ids.length > 1 ? "They are now in different groups." : `${ids[0]} is out of its group.`);
    },
  );

  addProjectCommand<[string[]], DecisionOptions>(
    editions,
    {
      usage: "join <ids...>",
      summary: "Say that these books are one work.",
      examples: ["editions join N28329 N28330"],
      options: [annotatorOption()],
    },
    async ({ project, args: [ids], options, task }) => {
      (await deciding()).joinEditions(project, ids, options, task);
      tell("They now count as one work.");
    },
  );

  addProjectCommand<[string[]], DecisionOptions>(
    editions,
    {
      usage: "forget <ids...>",
      summary: "Take back what was decided between these books. With one id, take back all that was decided on it.",
      examples: ["editions forget N15372"],
      options: [annotatorOption()],
    },
    async ({ project, args: [ids], options }) => {
      tell(`Took back ${counted((await deciding()).forgetEditionDecisions(project, ids, options), "decision")}.`);
    },
  );

  addProjectCommand(
    editions,
    {
      usage: "decisions",
      summary: "List the pairs of books that were split or joined.",
      examples: ["editions decisions"],
    },
    async ({ project, options }) => {
      printRows(
        (await deciding()).listEditionDecisions(project),
        ["id", "other", "decision", "annotator", "time"],
        options,
      );
    },
  );
}
