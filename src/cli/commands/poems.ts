import type { Command } from "commander";

export function addPoemCommands(_program: Command): void {}
