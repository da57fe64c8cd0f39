import { createHash, randomBytes } from "node:crypto";

/** Sixteen characters that stand for any JSON. Projects and label files store them, so the method must not change. */
export function digestOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
}

/** An id that no other project will make. The letter in front keeps a spreadsheet from taking it for a number. */
export function randomId(letter: string): string {
  return letter + randomBytes(9).toString("hex");
}
