import { Hono } from "hono";
import { z } from "zod";
import { ORIGINS, VERDICTS } from "../../labels/label.ts";
import { rememberSearch } from "../../labels/search.ts";
import { storeVerdicts } from "../../review/given-verdicts.ts";
import { nextInQueue } from "../../review/next-in-queue.ts";
import { QUEUES } from "../../review/queues.ts";
import { refuse } from "../failure.ts";
import { ownerOnly, type Visit } from "../guard.ts";
import { count, genreOf, inGenre, patterns, taking, text } from "../input.ts";

const box = z.object({ x: z.number(), y: z.number(), w: z.number(), h: z.number() });

const verdict = z.object({
  token: z.string().min(1).max(100),
  id: text,
  page: count.optional(),
  /** With a region's id, its corrected box. With an item's, a new box. */
  box: box.optional(),
  isMove: z.boolean().optional(),
  verdict: z.enum([...VERDICTS, "withdrawn"]),
  /** With `withdrawn`, the token of the verdict that is taken back. */
  withdraws: text.optional(),
  note: z.string().max(20_000).optional(),
  pageRange: text.optional(),
  lookAlike: z.boolean().optional(),
  joint: z.boolean().optional(),
  origin: z.enum(ORIGINS).optional(),
  sample: text.nullish(),
  model: text.nullish(),
  rank: count.nullish(),
  round: count.nullish(),
});

export type SentVerdict = z.input<typeof verdict>;

export const reviewRoutes = new Hono<Visit>()
  .post(
    "/queue",
    taking("query", inGenre),
    taking("json", {
      queue: z.enum(QUEUES),
      count: count.max(100),
      patterns: patterns.optional(),
      passed: z.array(count).default([]),
      onScreen: z.array(count).max(100).default([]),
      /** Waits for a ranking that knows of every verdict so far. */
      fresh: z.boolean().optional(),
    }),
    async (context) => {
      const [genre, { bench, annotator }, asked] = [genreOf(context), context.var, context.req.valid("json")];
      const { retraining, claims } = bench.of(genre);
      if (asked.queue === "model") {
        retraining.forgetFailure();
        const caughtUp = bench.retrain(genre);
        if (asked.fresh || !retraining.head) await caughtUp;
      }
      if (asked.queue === "search") await bench.prepareSearch(asked.patterns ?? genre.patterns);
      if (asked.queue === "search" && asked.patterns) rememberSearch(bench.project, genre, asked.patterns);
      const doubted = asked.queue === "doubts" ? await bench.doubted(genre, asked.onScreen.length === 0) : undefined;
      const next = nextInQueue(
        bench.project,
        genre,
        { ...asked, annotator, ranking: retraining.head, doubted },
        claims,
      );
      return context.json({ ...next, problem: asked.queue === "model" ? retraining.problem : undefined });
    },
  )
  .post(
    "/verdicts",
    taking("query", inGenre),
    taking("json", { project: text, verdicts: z.array(verdict).max(1000) }),
    (context) => {
      const [genre, { bench, annotator }, sent] = [genreOf(context), context.var, context.req.valid("json")];
      const { project } = bench;
      if (sent.project !== project.identity)
        refuse(503, "Another project is open at this address. Start this one's workbench again.");
      const labels = storeVerdicts(project, genre, annotator, sent.verdicts);
      bench.retrain(genre);
      return context.json({ saved: labels.map(({ key }) => key) });
    },
  )
  .post(
    "/sample",
    ownerOnly,
    taking("query", inGenre),
    taking("json", { size: count.min(1).optional(), by: text.optional() }),
    async (context) => {
      const drawn = await context.var.bench.longWork.run("drawSample", [
        genreOf(context).name,
        context.req.valid("json"),
      ]);
      return context.json({ drawn });
    },
  );
