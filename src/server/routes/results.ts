import { Hono } from "hono";
import { z } from "zod";
import { gains } from "../../discovery/review/tally.ts";
import { EXPORT_FORMAT_NAMES, EXPORT_FORMATS, exportFormatsFor } from "../../publishing/export/formats.ts";
import { ownerOnly, type Visit } from "../guard.ts";
import { count, genreOf, inGenre, taking } from "../input.ts";

const genre = taking("query", inGenre);

export const resultRoutes = new Hono<Visit>()
  .get("/progress", genre, async (context) => {
    const [{ project, study }, wanted] = [context.var.bench, genreOf(context)];
    return context.json({ gains: gains(project, wanted), ...(await study.run("progress", [wanted.name])) });
  })
  .post(
    "/recall",
    ownerOnly,
    genre,
    taking("json", { more: count.min(1).optional(), fresh: z.boolean().optional() }),
    async (context) =>
      context.json(await context.var.bench.study.run("recall", [genreOf(context).name, context.req.valid("json")])),
  )
  .get("/evaluation", genre, async (context) =>
    context.json(await context.var.bench.study.run("evaluate", [genreOf(context).name], context.req.raw)),
  )
  .get("/curve", genre, async (context) =>
    context.json(await context.var.bench.study.run("curve", [genreOf(context).name], context.req.raw)),
  )
  .get("/formats", genre, (context) =>
    context.json(
      exportFormatsFor(genreOf(context)).map((name) => ({
        name,
        title: EXPORT_FORMATS[name].title,
        purpose: EXPORT_FORMATS[name].purpose,
      })),
    ),
  )
  .post(
    "/download",
    genre,
    taking("json", { what: z.enum(["report", "labels", ...EXPORT_FORMAT_NAMES]) }),
    async (context) => {
      const [{ downloads, study }, { name }, { what }] = [
        context.var.bench,
        genreOf(context),
        context.req.valid("json"),
      ];
      const notices: string[] = [];
      const task = { onNotice: (notice: string) => notices.push(notice) };
      const link = await downloads.prepare((path) =>
        what === "report" || what === "labels"
          ? study.run(what, [path, name], task)
          : study.run("export", [path, name, { format: what }], task),
      );
      return context.json({ link, notices });
    },
  );
