import { GleanerError, messageOf } from "./errors.ts";

const SYSTEM_ADVICE: [RegExp, string][] = [
  [
    /ENOSPC|EDQUOT|EFBIG|disk is full|disk I\/O error/,
    "The disk may be full. Free some space and run the command again; all that was saved is safe.",
  ],
  [/EBUSY|EPERM.*(rename|unlink)/, "Another program may have the file open. Close it there, then try again."],
  [
    /readonly database/,
    "The project is read-only, or its disk is full. Free some space, or copy the project to where you may write.",
  ],
  [/EACCES|EPERM|EROFS|unable to open database/, "Check that you may write there, or choose another place."],
  [/ENOENT|ENOTDIR|EISDIR|EEXIST|ENAMETOOLONG|ELOOP/, "Check the path."],
  [/database is locked/, "Another program is holding the project. Let it finish, then try again."],
  [/malformed|not a database|no such table/, "To find and repair the damage, run: gleaner check"],
];

/** What to tell the user of a failure. */
export function explain(error: unknown): string {
  if (error instanceof GleanerError) return error.message;
  const advice = SYSTEM_ADVICE.find(([cause]) => cause.test(messageOf(error)))?.[1];
  if (advice?.startsWith("The project")) return advice;
  if (advice) return `${messageOf(error)}. ${advice}`;
  return `${error instanceof Error ? error.stack : error}\nThis is a fault in Gleaner. Please report it with the command that you ran.`;
}
