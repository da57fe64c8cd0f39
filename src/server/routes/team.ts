import { Hono } from "hono";
import { z } from "zod";
import { agreement } from "../../evaluation/agreement.ts";
import { listAnnotators, nameOwner, renameAnnotator, undoRenaming } from "../../labels/annotators.ts";
import { inviteGuest, listGuests, revokeGuest } from "../../labels/guests.ts";
import { LOOPBACK, networkAddresses } from "../address.ts";
import { refuse } from "../failure.ts";
import { ownerOnly, type Visit } from "../guard.ts";
import { genreOf, inGenre, taking, text } from "../input.ts";

const name = z.string().max(100);
const guest = { annotator: name };

export const teamRoutes = new Hono<Visit>()
  .get("/agreement", taking("query", inGenre), (context) =>
    context.json(agreement(context.var.workbench.project, genreOf(context).name)),
  )
  .get("/guests", ownerOnly, ({ var: { workbench }, json }) => json(listGuests(workbench.project)))
  .get("/annotators", ownerOnly, ({ var: { workbench }, json }) => json(listAnnotators(workbench.project)))
  .put("/owner", ownerOnly, taking("json", guest), ({ var: { workbench }, req, json }) => {
    nameOwner(workbench.project, req.valid("json").annotator);
    return json({});
  })
  .post(
    "/renamings",
    ownerOnly,
    taking("json", { from: text, to: name, join: z.boolean() }),
    ({ var: { workbench }, req, json }) => {
      const { from, to, join } = req.valid("json");
      return json({ labels: renameAnnotator(workbench.project, from, to, { join }) });
    },
  )
  .delete("/renamings", ownerOnly, ({ var: { workbench }, json }) => json({ labels: undoRenaming(workbench.project) }))
  .get("/sharing", ownerOnly, ({ json }) => json([...networkAddresses(), LOOPBACK]))
  .post("/sharing", ownerOnly, taking("json", { address: z.ipv4() }), async ({ var: { workbench }, req, json }) => {
    await workbench.reach.share(req.valid("json").address);
    return json({});
  })
  .post(
    "/guests",
    ownerOnly,
    taking("json", { ...guest, isSamePerson: z.boolean().optional() }),
    ({ var: { workbench }, req, json }) => {
      const { sharedAt } = workbench.reach;
      if (sharedAt.length === 0) refuse(409, "The workbench is not shared. Share it under Team first.");
      const secret = inviteGuest(workbench.project, req.valid("json").annotator, req.valid("json"));
      return json({ links: sharedAt.map((address) => `${address}/?key=${secret}`) });
    },
  )
  .delete("/guests", ownerOnly, taking("query", guest), ({ var: { workbench }, req, json }) => {
    revokeGuest(workbench.project, req.valid("query").annotator);
    return json({});
  });
