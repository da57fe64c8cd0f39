import type { Command } from "commander";
import type { PoemOptions, PoemsSummary } from "../../discovery/image/find-poems.ts";
import { counted } from "../../wording.ts";
import { addCommand } from "../command.ts";
import { option, workOption } from "../options.ts";
import { printBatches } from "../output.ts";
import { tell } from "../progress.ts";
import { importOptionsFrom, type SourceFlags, sourceOptions } from "../source-options.ts";

const COLUMNS = ["id", "page", "poem", "score", "x", "y", "w", "h", "region", "title", "date", "link", "text"];
const BRIEF = COLUMNS.slice(0, 8);

function describe({ pages, pagesWithVerse, poems }: PoemsSummary, { recallFirst, snippets }: PoemOptions): string {
  const all = counted(pages, snippets ? "snippet" : "page");
  if (!recallFirst) return `Found ${counted(poems, "poem")} on ${pagesWithVerse} of ${all}.`;
  const share = (100 * (pages - pagesWithVerse)) / Math.max(1, pages);
  return `Kept ${pagesWithVerse} of ${all} as worth a look, and discarded ${share.toFixed(1)}% (the rows with poem=no).`;
}

export function addPoemCommands(program: Command): void {
  addCommand<[string[]], PoemOptions & SourceFlags>(
    program,
    {
      usage: "poems <sources...>",
      summary: "Find the poems on newspaper pages by their shape, with no project and no training.",
      examples: ["poems scans --crops found > poems.csv", "poems batch.tar --recall-first --work progress"],
      options: [
        option("--snippets", "each image is already cut to one column; gives one row for each"),
        option("--model <name|file>", "default, aida, or a saved model's file"),
        option("--crops <folder>", "save each poem's picture here, with a contact sheet"),
        option("--recall-first", "keep every page worth a look, and say what share was discarded"),
        option("--threshold <score>", "the least score of a poem, between 0 and 1 (default: 0.5)", Number),
        workOption(),
        ...sourceOptions(),
      ],
    },
    async ({ args: [sources], options, task }) => {
      const { streamPoems } = await import("../../discovery/image/find-poems.ts");
      const summary = await streamPoems(
        sources,
        { ...options, ...importOptionsFrom(options) },
        (batches) => printBatches(batches, COLUMNS, options, BRIEF),
        task,
      );
      tell(describe(summary, options));
      if (options.crops) tell(`To see them, open index.html in ${options.crops}.`);
      if (summary.skipped > 0) process.exitCode = 1;
    },
  );
}
