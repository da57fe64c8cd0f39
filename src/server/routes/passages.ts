import { Hono } from "hono";
import { createMiddleware } from "hono/factory";
import { z } from "zod";
import { hasTextPages } from "../../import/text-pages/ensure-text-pages.ts";
import { findGenre } from "../../labels/genres.ts";
import { markedPassages } from "../../review/marked-passages.ts";
import { QUEUES } from "../../review/queues.ts";
import { unitKindOf } from "../../units/unit-kinds.ts";
import type { Visit } from "../guard.ts";
import { count, genreOf, inGenre, taking } from "../input.ts";

export const passageRoutes = new Hono<Visit>().get(
  "/passages",
  taking("query", { ...inGenre, unit: count, queue: z.enum(QUEUES).optional() }),
  (context) => {
    const { workbench, annotator } = context.var;
    const { unit, queue } = context.req.valid("query");
    return context.json(markedPassages(workbench.project, genreOf(context), unit, { annotator, queue }));
  },
);

/** A request in a genre of passages waits until every text has its pages. The page's polling does not. */
export const withTextPages = createMiddleware<Visit>(async ({ var: { workbench }, req }, next) => {
  const genre = findGenre(workbench.project, req.query("genre") ?? "");
  const isNeeded = genre && unitKindOf(genre).prepare && !req.path.endsWith("/status");
  if (isNeeded && !hasTextPages(workbench.project)) await workbench.lookups.run("prepareGenre", [genre.name]);
  await next();
});
