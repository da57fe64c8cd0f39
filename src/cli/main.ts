#!/usr/bin/env node
import { CommanderError } from "commander";
import { UsageError } from "../basics/errors.ts";
import { explain } from "../basics/explain.ts";
import { buildProgram } from "./program.ts";
import { tell } from "./progress.ts";

const EXIT = { failure: 1, usage: 2, hungUp: 129, interrupted: 130, terminated: 143 };

// Every write is a transaction, so leaving at once loses nothing. Exiting by call lets temporary folders go.
process.on("SIGINT", () => {
  tell("Stopped.");
  process.exit(EXIT.interrupted);
});
process.on("SIGTERM", () => process.exit(EXIT.terminated));
process.on("SIGHUP", () => process.exit(EXIT.hungUp));
// A reader such as `head` may have seen enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") tell(explain(error));
  process.exit(error.code === "EPIPE" ? undefined : EXIT.failure);
});

try {
  await buildProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT.usage;
  else {
    tell(explain(error));
    process.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.failure;
  }
}
