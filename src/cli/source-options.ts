import type { Option } from "commander";
import type { ImportOptions } from "../catalogue/import/import-sources.ts";
import { option, repeatable } from "./options.ts";
import { type RemoteFlags, remoteOptions, remoteOptionsFrom } from "./remote-options.ts";

const NAMEABLE_COLUMNS = ["id", "title", "author", "year", "language", "subjects", "link"] as const;

export type SourceFlags = RemoteFlags & { catalogue?: string[]; bookPerFolder?: boolean } & {
  [Column in (typeof NAMEABLE_COLUMNS)[number] as `${Column}Column`]?: string;
};

/** For every command that reads sources; `importOptionsFrom` gives them to the library. */
export function sourceOptions(): Option[] {
  return [
    repeatable("--catalogue <file>", "a catalogue that describes the files"),
    option("--book-per-folder", "make one item of each folder of page files"),
    ...NAMEABLE_COLUMNS.map((name) =>
      option(`--${name}-column <heading>`, `the catalogue's ${name} column, if it is not recognised`),
    ),
    ...remoteOptions(),
  ];
}

export function importOptionsFrom(flags: SourceFlags): ImportOptions {
  return {
    ...remoteOptionsFrom(flags),
    catalogues: flags.catalogue,
    bookPerFolder: flags.bookPerFolder,
    columnNames: Object.fromEntries(NAMEABLE_COLUMNS.map((name) => [name, flags[`${name}Column`]])),
  };
}
