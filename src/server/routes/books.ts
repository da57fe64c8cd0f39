import { Hono } from "hono";
import { z } from "zod";
import { bookOutline, bookPages, findInBook } from "../../review/book.ts";
import type { Visit } from "../guard.ts";
import { count, patterns, taking } from "../input.ts";

export const bookRoutes = new Hono<Visit>()
  .get("/book", taking("query", { item: count }), async ({ var: { workbench }, req, json }) =>
    json(await bookOutline(workbench.project, req.valid("query").item)),
  )
  .get(
    "/book/pages",
    taking("query", { item: count, first: count.min(1), count: count.max(100) }),
    async ({ var: { workbench }, req, json }) => {
      const asked = req.valid("query");
      return json(await bookPages(workbench.project, asked.item, asked.first, asked.count));
    },
  )
  .post(
    "/book/hits",
    taking("json", { item: count, patterns, fuzzy: z.boolean().optional() }),
    async ({ var: { workbench }, req, json }) => {
      const { item, ...query } = req.valid("json");
      return json(await findInBook(workbench.project, item, query));
    },
  );
