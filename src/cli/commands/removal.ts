import type { Command } from "commander";
import { UsageError } from "../../basics/errors.ts";
import { asArgument, counted } from "../../basics/wording.ts";
import { addProjectCommand } from "../command.ts";
import { option } from "../options.ts";
import { printJson, printRows } from "../output.ts";
import { tell } from "../progress.ts";

export function addRemovalCommands(program: Command): void {
  addProjectCommand<[string[]], { source?: string }>(
    program,
    {
      usage: "remove [ids...]",
      summary: "Take items, or a whole source, out of the project. Their files and their labels are kept.",
      examples: ["remove Z105518505", "remove --source wrong-folder"],
      options: [option("--source <path>", "remove all that was imported from this file, folder or catalogue")],
    },
    async ({ project, args: [ids], options: { source, ...options } }) => {
      if (ids.length > 0 === (source !== undefined))
        throw new UsageError("Name some items by their ids, or a source with --source.");
      const { removeItems, removeSource } = await import("../../import/remove-items.ts");
      const done = source === undefined ? removeItems(project, ids) : removeSource(project, source);
      if (options.json) printJson(done);
      const back = source === undefined ? `restore ${ids.map(asArgument).join(" ")}` : "import it again";
      tell(
        `Removed ${source === undefined ? "" : `${source} with `}${counted(done.items, "item")}, and kept ${counted(done.labels, "label")}. ` +
          `To bring it all back${source === undefined ? ": gleaner" : ","} ${back}`,
      );
    },
  );

  addProjectCommand(
    program,
    {
      usage: "removed",
      summary: "List what was removed or set aside, and how many labels it has.",
      examples: ["removed"],
    },
    async ({ project, options }) => {
      const rows = (await import("../../import/restore-items.ts")).listRemoved(project);
      printRows(rows, ["id", "title", "labels", "why", "file"], options);
    },
  );

  addProjectCommand<[string[]], { as?: string }>(
    program,
    {
      usage: "restore <ids...>",
      summary: "Bring back removed items with their labels.",
      examples: ["restore Z105518505", "restore Z105518505~17 --as Z105518505"],
      options: [option("--as <id>", "give the labels to this item, or page ID/p3, which is a new version of it")],
    },
    async ({ project, args: [ids], options }) => {
      if (options.as !== undefined && ids.length > 1) throw new UsageError("With --as, name one item.");
      const { restoreItem } = await import("../../import/restore-items.ts");
      for (const id of ids) {
        const now = await restoreItem(project, id, options);
        tell(
          options.as === undefined
            ? `Restored ${now}.`
            : `The labels of ${id} are now on ${now}. To take that back: gleaner restore ${asArgument(id)}`,
        );
      }
    },
  );
}
