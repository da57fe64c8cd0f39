import type { Command, Option } from "commander";
import { asArgument, counted } from "../../basics/wording.ts";
import type { GenreOptions } from "../../labels/genres.ts";
import { addGroup, addProjectCommand } from "../command.ts";
import { option, repeatable } from "../options.ts";
import { printRows } from "../output.ts";
import { tell } from "../progress.ts";

function contentOptions(): Option[] {
  return [
    option(
      "--definition <file>",
      "a text file that says what counts, for the annotators, and to rank by until there is an example",
    ),
    repeatable("patterns", "--pattern <pattern>", "a catalogue search pattern"),
  ];
}

/** The flag names a file, where the library takes its text. */
async function withDefinition(flags: GenreOptions): Promise<GenreOptions> {
  const { readNamedFile } = await import("../../sources/open-file.ts");
  const { decodeText } = await import("../../formats/decode-text.ts");
  return { ...flags, definition: flags.definition && (await readNamedFile(flags.definition, decodeText)) };
}

export function addGenreCommands(program: Command): void {
  const genre = addGroup(program, "genre", "Define what is sought.", "genre add travel --preset travel-de");
  addProjectCommand<[string], GenreOptions>(
    genre,
    {
      usage: "add <name>",
      summary: "Define a genre.",
      examples: [
        "genre add travel --preset travel-de",
        "genre add tables --by-image --definition tables.txt",
        "genre add letters --by-passage",
      ],
      options: [
        ...contentOptions(),
        option(
          "--preset <name>",
          "start from travel-de, travel-en, or verse (the built-in model, for scans or with --by-passage)",
        ),
        option("--by-image", "judge pages by their look, not books by their text"),
        option("--by-passage", "find it inside texts: pages are ranked, each with its best passage"),
      ],
    },
    async ({ project, args: [name], options }) => {
      const { addGenre } = await import("../../labels/genres.ts");
      const { genreStatus } = await import("../../labels/genre-status.ts");
      const added = addGenre(project, name, await withDefinition(options));
      tell(`Added the genre ${added.name}. ${genreStatus(project, added).next}`);
    },
  );

  addProjectCommand<[string], GenreOptions>(
    genre,
    {
      usage: "edit <name>",
      summary: "Replace a genre's definition or search patterns.",
      examples: ['genre edit travel --pattern "voyag*"'],
      options: contentOptions(),
    },
    async ({ project, args: [name], options }) => {
      const { editGenre } = await import("../../labels/genres.ts");
      tell(`Saved the genre ${editGenre(project, name, await withDefinition(options)).name}.`);
    },
  );

  addProjectCommand<[string, string]>(
    genre,
    { usage: "rename <name> <new>", summary: "Give a genre another name.", examples: ["genre rename travel journeys"] },
    async ({ project, args: [name, newName] }) => {
      const { editGenre } = await import("../../labels/genres.ts");
      tell(`The genre is now called ${editGenre(project, name, { name: newName }).name}.`);
    },
  );

  addProjectCommand<[string]>(
    genre,
    {
      usage: "revert <name>",
      summary: "Take back a genre's last edit or renaming.",
      examples: ["genre revert travel"],
    },
    async ({ project, args: [name] }) => {
      const { revertGenre } = await import("../../labels/genres.ts");
      tell(`The genre ${revertGenre(project, name).name} is as it was before its last edit.`);
    },
  );

  addProjectCommand<[string]>(
    genre,
    { usage: "remove <name>", summary: "Remove a genre. Its labels are kept.", examples: ["genre remove travel"] },
    async ({ project, args: [name] }) => {
      const removed = (await import("../../labels/genres.ts")).removeGenre(project, name);
      tell(
        `Removed the genre ${removed.name}, and kept its ${counted(removed.labels, "label")}. To bring it back: gleaner genre restore ${asArgument(removed.name)}`,
      );
    },
  );

  addProjectCommand<[string]>(
    genre,
    {
      usage: "restore <name>",
      summary: "Bring back a removed genre with its labels.",
      examples: ["genre restore travel"],
    },
    async ({ project, args: [name] }) => {
      tell(`Restored the genre ${(await import("../../labels/genres.ts")).restoreGenre(project, name).name}.`);
    },
  );

  addProjectCommand<[], { removed?: boolean }>(
    genre,
    {
      usage: "list",
      summary: "List the genres.",
      examples: ["genre list"],
      options: [option("--removed", "list the removed ones instead")],
    },
    async ({ project, options }) => {
      const { listGenres, listRemovedGenres } = await import("../../labels/genres.ts");
      if (options.removed) return printRows(listRemovedGenres(project), ["name", "labels"], options);
      const genres = listGenres(project);
      const rows = genres.map((known) => ({
        ...known,
        judged_by: known.judgedBy,
        patterns: known.patterns.join("; "),
      }));
      printRows(rows, ["name", "judged_by", "patterns", "definition"], options);
    },
  );
}
