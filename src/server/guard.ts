import { isIP } from "node:net";
import { createMiddleware } from "hono/factory";
import { secureHeaders } from "hono/secure-headers";
import { tryDecode } from "hono/utils/url";
import { annotatorNamed } from "../labels/annotators.ts";
import { guestWith, hashOfSecret } from "../labels/guests.ts";
import { tidy } from "../labels/spelling.ts";
import { refuse } from "./failure.ts";
import type { Workbench } from "./workbench.ts";

export interface Visit {
  Variables: { workbench: Workbench; annotator: string; isOwner: boolean };
}

const MOST_BODY_BYTES = 2 * 1024 * 1024;
const MOST_NAME_LETTERS = 100;

/** The browser itself refuses anything from elsewhere, and any script but the workbench's own. */
export const closedToOtherSites = secureHeaders({
  strictTransportSecurity: false,
  xFrameOptions: "DENY",
  contentSecurityPolicy: {
    defaultSrc: ["'self'"],
    // Plots and the zoom viewer add style sheets of their own.
    styleSrc: ["'self'", "'unsafe-inline'"],
    imgSrc: ["'self'", "blob:", "data:"],
    objectSrc: ["'none'"],
    baseUri: ["'none'"],
    formAction: ["'self'"],
    frameAncestors: ["'none'"],
  },
});

/** Another site can point a name of its own at this machine, but never make its pages come from a number. */
export const ownAddressOnly = createMiddleware<Visit>(async (context, next) => {
  const { names, sharedAt } = context.var.workbench.reach;
  const host = context.req.header("Host")?.toLowerCase() ?? "";
  const name = host.replace(/:\d+$/, "");
  const isNumeric = isIP(name.replace(/^\[(.*)\]$/, "$1")) !== 0;
  if (!names.includes(name) && !(isNumeric && sharedAt.length > 0)) {
    refuse(403, "The workbench does not answer to this name. Use the address that you were given.");
  }
  const origin = context.req.header("Origin");
  if (origin !== undefined && ![`http://${host}`, `https://${host}`, ...sharedAt].includes(origin)) {
    refuse(403, "Another site may not use the workbench. Open the address that you were given.");
  }
  await next();
});

/** A secret travels in a header and never in a cookie, which the browser would send to this machine's other ports too. */
export const knownVisitorOnly = createMiddleware<Visit>(async (context, next) => {
  const { project, reach } = context.var.workbench;
  const secret = context.req.header("Authorization")?.replace(/^Bearer /, "") ?? "";
  const isOwner = hashOfSecret(secret) === hashOfSecret(reach.secret);
  const named = tidy(tryDecode(context.req.header("Gleaner-Annotator") ?? "", decodeURIComponent));
  const annotator = isOwner ? annotatorNamed(project, named).annotator : guestWith(project, secret);
  if (!annotator)
    refuse(
      401,
      "This link does not open the project. Use the address that Gleaner showed when it started, or ask for a new link.",
    );
  if (annotator.length > MOST_NAME_LETTERS) refuse(400, `A name may have ${MOST_NAME_LETTERS} letters. Shorten it.`);
  context.set("isOwner", isOwner);
  context.set("annotator", annotator);
  context.header("Cache-Control", "no-store");
  await next();
});

export const ownerOnly = createMiddleware<Visit>(async (context, next) => {
  if (!context.var.isOwner) refuse(403, "Only the project's owner can do this. Ask them.");
  await next();
});

/** Hono's own limit works only if its adapter may replace the global `Request`, which a library must not do. */
export const smallBodyOnly = createMiddleware<Visit>(async ({ req }, next) => {
  if (req.header("Transfer-Encoding") || Number(req.header("Content-Length")) > MOST_BODY_BYTES) {
    refuse(413, "A request must state its length, and may hold 2 MB. Send less at once.");
  }
  await next();
});
