import { Hono } from "hono";
import { z } from "zod";
import { agreement } from "../../evaluation/agreement.ts";
import { inviteGuest, listGuests, revokeGuest } from "../../labels/guests.ts";
import { refuse } from "../failure.ts";
import { ownerOnly, type Visit } from "../guard.ts";
import { genreOf, inGenre, taking } from "../input.ts";

const guest = { annotator: z.string().max(100) };

export const teamRoutes = new Hono<Visit>()
  .get("/agreement", taking("query", inGenre), (context) =>
    context.json(agreement(context.var.bench.project, genreOf(context).name)),
  )
  .get("/guests", ownerOnly, ({ var: { bench }, json }) => json(listGuests(bench.project)))
  .post("/guests", ownerOnly, taking("json", guest), ({ var: { bench }, req, json }) => {
    const { sharedAt } = bench.reach;
    if (sharedAt.length === 0) refuse(409, "The workbench is not shared. Start it with: gleaner review --share");
    const secret = inviteGuest(bench.project, req.valid("json").annotator);
    return json({ links: sharedAt.map((address) => `${address}/?key=${secret}`) });
  })
  .delete("/guests", ownerOnly, taking("query", guest), ({ var: { bench }, req, json }) => {
    revokeGuest(bench.project, req.valid("query").annotator);
    return json({});
  });
