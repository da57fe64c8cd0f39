#!/usr/bin/env node
import { CommanderError } from "commander";
import { GleanerError, messageOf, UsageError } from "../errors.ts";
import { buildProgram } from "./program.ts";
import { tell } from "./progress.ts";

const EXIT = { failure: 1, usage: 2, interrupted: 130, terminated: 143 };

const SYSTEM_ADVICE: [RegExp, string][] = [
  [
    /ENOSPC|disk is full|disk I\/O error/,
    "The disk may be full. Free some space and run the command again; all that was saved is safe.",
  ],
  [
    /EACCES|EPERM|EROFS|readonly database|unable to open database/,
    "Check that you may write there, or choose another place.",
  ],
  [/ENOENT|ENOTDIR|EISDIR|EEXIST/, "Check the path."],
  [/database is locked/, "Another program is holding the project. Let it finish, then try again."],
  [/malformed|not a database|no such table/, "To find and repair the damage, run: gleaner check"],
];

function explain(error: unknown): string {
  if (error instanceof GleanerError) return error.message;
  const advice = SYSTEM_ADVICE.find(([cause]) => cause.test(messageOf(error)))?.[1];
  if (advice) return `${messageOf(error)}. ${advice}`;
  return `${error instanceof Error ? error.stack : error}\nThis is a fault in Gleaner. Please report it with the command that you ran.`;
}

// Every write is a transaction, so leaving at once loses nothing. Exiting by call lets temporary folders go.
process.on("SIGINT", () => {
  tell("Stopped.");
  process.exit(EXIT.interrupted);
});
process.on("SIGTERM", () => process.exit(EXIT.terminated));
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
