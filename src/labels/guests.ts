import { createHash, randomBytes } from "node:crypto";
import { GleanerError, UsageError } from "../basics/errors.ts";
import type { Project } from "../project/project.ts";
import { annotatorNamed, listAnnotators } from "./annotators.ts";
import { tidy } from "./spelling.ts";

/** An annotator who reviews over the network, by a link of their own. */
export interface Guest {
  key: number;
  annotator: string;
  created: string;
  revoked: string | null;
}

export function newSecret(): string {
  return randomBytes(24).toString("base64url");
}

export function hashOfSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

/** Returns the secret for the guest's link, which is not stored. Any earlier link of theirs stops working. */
export function inviteGuest(project: Project, name: string, { isSamePerson = false } = {}): string {
  const annotator = tidy(name);
  const secret = newSecret();
  const now = new Date().toISOString();
  if (!annotator) throw new UsageError("A guest needs a name, which their verdicts will carry. Give one.");
  const isTheName = (known: string): boolean => known.toLowerCase() === annotator.toLowerCase();
  if (isTheName(annotatorNamed(project).annotator)) {
    throw new GleanerError(
      `${annotator} is the owner's name, and a guest could change their verdicts. Choose another.`,
    );
  }
  const wasGuest = listGuests(project).some((guest) => guest.annotator === annotator);
  if (!wasGuest && !isSamePerson && listAnnotators(project).some((known) => isTheName(known.name))) {
    throw new GleanerError(
      `${annotator} has given verdicts already, which this guest could change. Choose another name, or say that it is the same person.`,
    );
  }
  project.database.transaction(() => {
    project.database.run("UPDATE guests SET revoked = ? WHERE annotator = ? AND revoked IS NULL", now, annotator);
    project.database.run(
      "INSERT INTO guests (annotator, secret_hash, created) VALUES (?, ?, ?)",
      annotator,
      hashOfSecret(secret),
      now,
    );
  });
  return secret;
}

export function listGuests(project: Project): Guest[] {
  return project.database.all("SELECT key, annotator, created, revoked FROM guests ORDER BY key");
}

/** Their link stops working at once. Their verdicts stay. */
export function revokeGuest(project: Project, annotator: string): void {
  const guest = listGuests(project).find((known) => known.annotator === tidy(annotator) && !known.revoked);
  if (!guest) throw new GleanerError(`${annotator} has no link to revoke. Check the name.`);
  project.database.run("UPDATE guests SET revoked = ? WHERE key = ?", new Date().toISOString(), guest.key);
}

/** The name of the guest whose link holds this secret, unless it has been revoked. */
export function guestWith(project: Project, secret: string): string | undefined {
  const sql = "SELECT annotator FROM guests WHERE secret_hash = ? AND revoked IS NULL";
  return project.database.value<string>(sql, hashOfSecret(secret));
}
