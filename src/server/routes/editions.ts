import { Hono } from "hono";
import { z } from "zod";
import { EDITION_DECISIONS } from "../../catalogue/edition-decisions.ts";
import { describeItems, itemKey } from "../../catalogue/items.ts";
import { decideOnPairs } from "../../labels/decide-editions.ts";
import { reviewState } from "../../labels/review-state.ts";
import { relatedBooks } from "../../review/edition-list.ts";
import { unitDetails } from "../../review/unit-details.ts";
import { refuse } from "../failure.ts";
import type { Visit } from "../guard.ts";
import { count, genreOf, taking, text } from "../input.ts";
import { anItem } from "./items.ts";

export const editionRoutes = new Hono<Visit>()
  .get("/editions", taking("query", anItem), async (context) => {
    const genre = genreOf(context);
    const { workbench, annotator } = context.var;
    const { item, blind } = unitDetails(workbench.project, genre, { ...context.req.valid("query"), annotator });
    const editions = await workbench.longWork.run("editions", [item], context.req.raw);
    const { settled } = reviewState(workbench.project, genre);
    const isShown = !blind && genre.countedBy === "item";
    return context.json(
      relatedBooks(workbench.project, item, editions).map((book) => ({
        ...book,
        verdict: isShown ? settled.get(book.item)?.verdict : undefined,
      })),
    );
  })
  .post(
    "/editions",
    // The other book is named by its key if it was on the screen, and by its id if that was typed.
    taking("json", { item: count, other: z.union([text, count]), decision: z.enum(EDITION_DECISIONS) }),
    ({ var: { workbench, annotator }, req, json }) => {
      const { item, other, decision } = req.valid("json");
      const pair: [number, number] = [item, typeof other === "string" ? itemKey(workbench.project, other) : other];
      if (describeItems(workbench.project, pair).length < 2)
        refuse(400, "One of the books is not in the project any more.");
      decideOnPairs(workbench.project, [pair], decision, { annotator });
      return json({});
    },
  );
