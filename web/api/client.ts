import { hc } from "hono/client";
import type { Api } from "../../src/server/app.ts";
import { perTab } from "./stored.ts";

const secret = perTab("secret");
/** The name under which the owner judges. A guest's name comes with their link. */
export const chosenName = perTab("annotator");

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
    throw new RequestFailed(0, "The workbench’s server is not answering. Start it again with “gleaner review”.");
  });
  if (reply.ok) return reply;
  const body = (await reply.json().catch(() => ({}))) as { message?: string };
  throw new RequestFailed(reply.status, body.message ?? `The server answered ${reply.status}. Try again.`);
}

export async function answer<Body>(request: Promise<Reply<Body>>): Promise<Body> {
  return (await succeeded(request)).json();
}
