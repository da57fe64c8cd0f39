import { hc } from "hono/client";
import type { Api } from "../../src/server/app.ts";
import { Stored } from "./stored.ts";

/** A new tab opens with the link that was used last, but a guest's never takes the place of the owner's. */
const lastSecret = new Stored(localStorage, "secret", "");
const isLastGuests = new Stored(localStorage, "secret.isGuests", false);
const secret = new Stored(sessionStorage, "secret", lastSecret.get());
secret.set(secret.get());

export function rememberSecret(isOwner: boolean): void {
  if (!isOwner && lastSecret.get() && !isLastGuests.get() && lastSecret.get() !== secret.get()) return;
  lastSecret.set(secret.get());
  isLastGuests.set(!isOwner);
}

/** The name of someone other than the owner who reads in this tab. A guest's name comes with their link. */
export const chosenName = new Stored(sessionStorage, "annotator", "");

// The secret leaves the address at once, so that a link copied from the address bar gives nobody a way in.
const arrival = new URL(location.href);
if (arrival.searchParams.has("key")) {
  secret.set(arrival.searchParams.get("key") as string);
  arrival.searchParams.delete("key");
  history.replaceState(null, "", arrival);
}

export function credentials(annotator: string = chosenName.get()): Record<string, string> {
  return { Authorization: `Bearer ${secret.get()}`, "Gleaner-Annotator": encodeURIComponent(annotator) };
}

export const api = hc<Api>("/api", { headers: () => credentials() });

export class RequestFailed extends Error {
  /** 0 if the server did not answer. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

interface Reply<Body> {
  ok: boolean;
  status: number;
  json(): Promise<Body>;
}

export async function succeeded<Answer extends Reply<unknown>>(request: Promise<Answer>): Promise<Answer> {
  const reply = await request.catch(() => {
    throw new RequestFailed(0, "Gleaner is not running, or cannot be reached. This page carries on once it is back.");
  });
  if (reply.ok) return reply;
  const body = (await reply.json().catch(() => ({}))) as { message?: string };
  throw new RequestFailed(reply.status, body.message ?? `The server answered ${reply.status}. Try again.`);
}

export async function answer<Body>(request: Promise<Reply<Body>>): Promise<Body> {
  return (await succeeded(request)).json();
}
