import { setTimeout } from "node:timers/promises";
import { Hono } from "hono";
import { z } from "zod";
import { describeItems, itemKey } from "../../catalogue/items.ts";
import { pageCrops } from "../../content/pictures.ts";
import { ORIGINS } from "../../labels/label.ts";
import { reviewState } from "../../labels/review-state.ts";
import { pageOf } from "../../labels/targets.ts";
import { previewBook, wholeBook } from "../../review/book.ts";
import { browse, ORDERS, STANDING_FILTERS } from "../../review/browse.ts";
import { QUEUES } from "../../review/queues.ts";
import { unitDetails } from "../../review/unit-details.ts";
import { strataOf } from "../../units/units.ts";
import type { Visit } from "../guard.ts";
import { count, genreOf, inGenre, patterns, taking, text } from "../input.ts";

const queue = z.enum(QUEUES).optional();
const anItem = { ...inGenre, id: text, page: count.optional(), queue };
/** How long a book waits for the first model, before it is shown without one. */
const FIRST_MODEL_MS = 2000;
const MOST_PICTURE_SIDE = 8192;

export const itemRoutes = new Hono<Visit>()
  .post(
    "/browse",
    taking("query", inGenre),
    taking("json", {
      patterns: patterns.optional(),
      verdict: z.enum(STANDING_FILTERS).optional(),
      origin: z.enum(ORIGINS).optional(),
      order: z.enum(ORDERS).optional(),
      annotator: text.optional(),
      note: text.optional(),
      language: text.optional(),
      year: text.optional(),
      offset: count.optional(),
      limit: count.max(500).optional(),
    }),
    async (context) => {
      const [{ bench }, wanted] = [context.var, context.req.valid("json")];
      await bench.prepareSearch(wanted.patterns);
      return context.json(browse(bench.project, genreOf(context), wanted));
    },
  )
  .get("/details", taking("query", anItem), (context) => {
    const [genre, { bench, annotator }] = [genreOf(context), context.var];
    return context.json(unitDetails(bench.project, genre, { ...context.req.valid("query"), annotator }));
  })
  .get("/preview", taking("query", anItem), async (context) => {
    const [genre, { bench, annotator }] = [genreOf(context), context.var];
    const { item, blind } = unitDetails(bench.project, genre, { ...context.req.valid("query"), annotator });
    const { retraining } = bench.of(genre);
    if (!blind && retraining.turn === 0) await Promise.race([bench.retrain(genre), setTimeout(FIRST_MODEL_MS)]);
    const [stratum] = strataOf(bench.project, genre, [item], bench.strataBy);
    return context.json(
      await previewBook(bench.project, item, blind ? undefined : retraining.head?.passageModels.get(stratum)),
    );
  })
  .get("/book", taking("query", { id: text }), async ({ var: { bench }, req, json }) =>
    json(await wholeBook(bench.project, itemKey(bench.project, req.valid("query").id))),
  )
  .get("/editions", taking("query", anItem), async (context) => {
    const [genre, { bench, annotator }] = [genreOf(context), context.var];
    const { item, blind } = unitDetails(bench.project, genre, { ...context.req.valid("query"), annotator });
    const others = await bench.longWork.run("editions", [item], context.req.raw);
    const { settled } = reviewState(bench.project, genre);
    return context.json(
      describeItems(bench.project, others).map(({ id, title, year }, at) => ({
        ...{ id, title, year },
        verdict: blind ? undefined : settled.get(others[at])?.verdict,
      })),
    );
  })
  .post(
    "/pages",
    taking("query", { ...inGenre, queue }),
    taking("json", { units: z.array(count).max(100) }),
    async (context) => {
      const { bench, annotator } = context.var;
      const reader = { annotator, queue: context.req.valid("query").queue };
      return context.json(
        await bench.lookups.run("pages", [genreOf(context).name, context.req.valid("json").units, reader]),
      );
    },
  )
  // A picture is named by its item and page, never by a path, so nothing but the project's sources can be asked for.
  .get(
    "/picture",
    taking("query", {
      id: text,
      page: count,
      side: count.min(16).max(MOST_PICTURE_SIDE),
      box: text.regex(/^\d+,\d+,\d+,\d+$/).optional(),
    }),
    async ({ var: { bench }, req, body }) => {
      const [{ project }, { id, page, side, box }] = [bench, req.valid("query")];
      const [x, y, w, h] = box?.split(",").map(Number) ?? [];
      const key = pageOf(project, itemKey(project, id), id, page);
      const [jpeg] = await pageCrops(project, key, box ? [{ x, y, w, h }] : undefined, { longSide: side });
      return body(new Uint8Array(jpeg), 200, {
        "Content-Type": "image/jpeg",
        "Cache-Control": "private, max-age=600",
        Vary: "Authorization",
      });
    },
  );
