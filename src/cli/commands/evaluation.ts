import type { Command } from "commander";

export function addEvaluationCommands(_program: Command): void {}
