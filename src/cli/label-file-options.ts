import type { Option } from "commander";
import { grouped, option, repeatable } from "./options.ts";

/** For every command that reads a label file. They arrive in the shape of `LabelFileOptions`. */
export function labelFileOptions(): Option[] {
  return grouped("Label files", [
    option("--label-column <heading>", "the column that holds the verdicts; ticks in it count as yes"),
    option("--all-yes", "the file has no verdicts, and every row of it is wanted"),
    option("--page-range-column <heading>", "the column that says where in a book the genre lies"),
    repeatable("ignoreColumns", "--ignore-column <heading>", "a column to leave unread"),
    option("--sheet <name>", "read only this worksheet"),
    option("--from-genre <name>", "take the file's labels of this genre, though it is another"),
  ]);
}
