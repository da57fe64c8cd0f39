import type { Command } from "commander";

export function addReviewCommand(_program: Command): void {}
