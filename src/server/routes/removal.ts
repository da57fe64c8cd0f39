import { Hono } from "hono";
import { listItems } from "../../catalogue/items.ts";
import { listRowsWithoutFile, listSkippedFiles } from "../../catalogue/unmatched.ts";
import { removeItems } from "../../import/remove-items.ts";
import { listRemoved } from "../../import/restore-items.ts";
import { listRemovedGenres, removeGenre, restoreGenre, revertGenre } from "../../labels/genres.ts";
import { nameOfUnit } from "../../labels/targets.ts";
import { relocateSources, sourceRoots } from "../../project/relocate.ts";
import { inBrowserWords } from "../browser-wording.ts";
import { ownerOnly, type Visit } from "../guard.ts";
import { count, genreOf, inGenre, path, taking, text } from "../input.ts";

const MOST_LISTED = 200;
const genre = taking("query", inGenre);

/** Taking sources, items and genres out of the project, and bringing them back. */
export const removalRoutes = new Hono<Visit>()
  .get(
    "/sources",
    ownerOnly,
    ({
      var: {
        workbench: { project },
      },
      json,
    }) =>
      json({
        sources: sourceRoots(project),
        skipped: listSkippedFiles(project)
          .slice(0, MOST_LISTED)
          .map(({ location, problem }) => `${location}: ${inBrowserWords(problem)}`),
        withoutRow: listItems(project, { without: "record", limit: MOST_LISTED }).map(({ id }) => id),
        withoutFile: listRowsWithoutFile(project)
          .slice(0, MOST_LISTED)
          .map(({ id }) => id),
      }),
  )
  .delete("/sources", ownerOnly, taking("query", { source: text }), async ({ var: { workbench }, req, json }) =>
    json(await workbench.longWork.run("removeSource", [req.valid("query").source])),
  )
  .put("/sources", ownerOnly, taking("json", { from: text, to: path }), ({ var: { workbench }, req, json }) =>
    json({ files: relocateSources(workbench.project, req.valid("json").from, req.valid("json").to) }),
  )
  .delete("/items", ownerOnly, taking("query", { ...inGenre, unit: count }), (context) => {
    const { project } = context.var.workbench;
    return context.json(
      removeItems(project, [nameOfUnit(project, genreOf(context), context.req.valid("query").unit).id]),
    );
  })
  .get(
    "/removed",
    ownerOnly,
    taking("query", { containing: text.default("") }),
    ({ var: { workbench }, req, json }) => {
      const sought = req.valid("query").containing.toLowerCase();
      const items = listRemoved(workbench.project).filter(({ id, title }) =>
        `${id} ${title}`.toLowerCase().includes(sought),
      );
      return json({
        items: items.slice(0, MOST_LISTED),
        total: items.length,
        genres: listRemovedGenres(workbench.project),
      });
    },
  )
  .post(
    "/restored-items",
    ownerOnly,
    taking("json", { id: text, as: text.optional() }),
    async ({ var: { workbench }, req, json }) =>
      json({ id: await workbench.longWork.run("restoreItem", [req.valid("json").id, req.valid("json").as]) }),
  )
  .delete("/genres", ownerOnly, genre, (context) =>
    context.json(removeGenre(context.var.workbench.project, genreOf(context).name)),
  )
  .post("/reverted-genres", ownerOnly, genre, (context) =>
    context.json(revertGenre(context.var.workbench.project, genreOf(context).name)),
  )
  .post("/restored-genres", ownerOnly, genre, ({ var: { workbench }, req, json }) =>
    json(restoreGenre(workbench.project, req.valid("query").genre)),
  );
