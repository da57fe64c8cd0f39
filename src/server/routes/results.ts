import { Hono } from "hono";
import { z } from "zod";
import type { Task } from "../../basics/task.ts";
import { EXPORT_FORMAT_NAMES, EXPORT_FORMATS, exportFormatsFor } from "../../publishing/export/formats.ts";
import { gains } from "../../review/tally.ts";
import { ownerOnly, type Visit } from "../guard.ts";
import { count, genreOf, inGenre, taking } from "../input.ts";

const genre = taking("query", inGenre);

export const resultRoutes = new Hono<Visit>()
  .get("/progress", genre, async (context) => {
    const [{ project, longWork }, wanted] = [context.var.bench, genreOf(context)];
    return context.json({ gains: gains(project, wanted), ...(await longWork.run("progress", [wanted.name])) });
  })
  .post(
    "/recall",
    ownerOnly,
    genre,
    taking("json", { more: count.min(1).optional(), fresh: z.boolean().optional() }),
    async (context) =>
      context.json(await context.var.bench.longWork.run("recall", [genreOf(context).name, context.req.valid("json")])),
  )
  .get("/evaluation", genre, async (context) =>
    context.json(await context.var.bench.longWork.run("evaluate", [genreOf(context).name], context.req.raw)),
  )
  .get("/curve", genre, async (context) =>
    context.json(await context.var.bench.longWork.run("curve", [genreOf(context).name], context.req.raw)),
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
      const [{ bench, annotator }, { name }, { what }] = [context.var, genreOf(context), context.req.valid("json")];
      const notices: string[] = [];
      const link = await bench.downloads.prepare(annotator, (path, onProgress) => {
        const task: Task = { onProgress, onNotice: (notice) => notices.push(notice), signal: context.req.raw.signal };
        return what === "report" || what === "labels"
          ? bench.longWork.run(what, [path, name], task)
          : bench.longWork.run("export", [path, name, { format: what }], task);
      });
      return context.json({ link, notices });
    },
  );
