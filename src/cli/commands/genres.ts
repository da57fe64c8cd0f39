import type { Command, Option } from "commander";
import type { GenreOptions } from "../../labels/genres.ts";
import { addGroup, addProjectCommand } from "../command.ts";
import { option, repeatable } from "../options.ts";
import { printRows } from "../output.ts";
import { tell } from "../progress.ts";

function contentOptions(): Option[] {
  return [
    option("--definition <file>", "a text file that says what counts, for the annotators"),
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
      examples: ["genre add travel --preset travel-de", "genre add tables --by-image --definition tables.txt"],
      options: [
        ...contentOptions(),
        option("--preset <name>", "start from travel-de, travel-en, or verse (the built-in model for page images)"),
        option("--by-image", "judge pages by their look, not books by their text"),
      ],
    },
    async ({ project, args: [name], options }) => {
      const { addGenre } = await import("../../labels/genres.ts");
      const { genreStatus } = await import("../../discovery/status.ts");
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

  addProjectCommand(
    genre,
    { usage: "list", summary: "List the genres.", examples: ["genre list"] },
    async ({ project, options }) => {
      const genres = (await import("../../labels/genres.ts")).listGenres(project);
      const rows = genres.map((known) => ({
        ...known,
        judged_by: known.judgedBy,
        patterns: known.patterns.join("; "),
      }));
      printRows(rows, ["name", "judged_by", "patterns", "definition"], options);
    },
  );
}
