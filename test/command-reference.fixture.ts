import type { Command, Option } from "commander";
import { filterOptions, modelOptions } from "../src/cli/options.ts";
import { buildProgram } from "../src/cli/program.ts";
import { sourceOptions } from "../src/cli/source-options.ts";

/** Options that many commands share, which the reference lists once. */
const GROUPS: Record<string, Option[]> = { Filters: filterOptions(), Models: modelOptions(), Sources: sourceOptions() };

const OPENING = `# Commands

\`gleaner [-C PROJECT] COMMAND\`. Results go to standard output: a table on a terminal, CSV in a pipe, JSON with \`--json\`.
Progress and messages go to standard error. The exit code is 0 for success, 1 for failure and 2 for wrong usage.
A command that skipped files names them, does the rest and exits with 1. In CSV, a cell that a spreadsheet would run
as a formula starts with an apostrophe, which Gleaner takes off again when it reads the file.

This page is generated from the program by \`npm run reference\`.`;

export function leafCommands(command: Command = buildProgram()): Command[] {
  // A command that has options of its own does something by itself, as `editions` does, besides gathering others.
  const isLeaf = command.commands.length === 0 || (command.parent !== null && command.options.length > 0);
  return [...command.commands.flatMap((child) => leafCommands(child)), ...(isLeaf ? [command] : [])];
}

export function pathOf(command: Command): string[] {
  return command.parent ? [...pathOf(command.parent), command.name()] : [];
}

export function examplesOf(command: Command): string[] {
  let help = "";
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return help.split("\nExample:\n")[1]?.trim().split(/\n\s*/) ?? [];
}

function optionTable(options: readonly Option[]): string {
  const help = buildProgram().createHelp();
  const cell = (text: string): string => text.replace(/[|*]/g, "\\$&");
  const rows = options.map(
    (option) => `| \`${option.flags.replaceAll("|", "\\|")}\` | ${cell(help.optionDescription(option))} |`,
  );
  return rows.length > 0 ? ["| Option | Meaning |", "| --- | --- |", ...rows].join("\n") : "";
}

function section(command: Command): string {
  const groups = Object.entries(GROUPS).filter(([name]) =>
    command.options.some(({ helpGroupHeading }) => helpGroupHeading === `${name}:`),
  );
  const own = command.options.filter(({ helpGroupHeading }) => !helpGroupHeading);
  const usage = [...pathOf(command), command.usage().replace("[options]", "").trim()].join(" ").trim();
  return [
    `## \`${usage}\``,
    command.description().replaceAll("*", "\\*"),
    ["```sh", ...examplesOf(command), "```"].join("\n"),
    optionTable(own),
    groups.length > 0
      ? `Also takes: ${groups.map(([name]) => `[${name.toLowerCase()}](#${name.toLowerCase()})`).join(", ")}.`
      : "",
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** The text of docs/commands.md. */
export function commandReference(): string {
  const shared = Object.entries(GROUPS).map(([name, options]) => `## ${name}\n\n${optionTable(options)}`);
  return `${[OPENING, optionTable(buildProgram().options), ...leafCommands().map(section), ...shared].join("\n\n")}\n`;
}
