// Times the scoring of a large pool of pages.
//   npx tsx bench/poems-scale.ts IMAGES [PAGES]
// The pool repeats the shapes of the images, so that neither its scans nor its shapes need the disk.

import { scorePages } from "../src/discovery/image/scoring.ts";
import { ShapeStore } from "../src/discovery/image/shape-store.ts";
import { importCollection } from "../src/discovery/import-collection.ts";
import { builtInVerseModel } from "../src/image/verse/model.ts";
import { withWorkProject } from "../src/project/open.ts";

const [folder, size = "500000"] = process.argv.slice(2);

await withWorkProject({}, async (project) => {
  await importCollection(project, [folder]);
  const store = new ShapeStore(project, "default");
  await store.catchUp({});
  const real = store.cache.value<number>("SELECT count(*) FROM shapes") as number;
  store.cache.exec(`
    WITH RECURSIVE copies (page) AS (SELECT ${real + 1} UNION ALL SELECT page + 1 FROM copies WHERE page < ${Number(size)})
    INSERT INTO sketches SELECT copies.page, sketch FROM copies JOIN sketches ON sketches.page = (copies.page - 1) % ${real} + 1`);
  const packed = store.packed.bind(store);
  store.packed = (page) => packed(((page - 1) % real) + 1);
  for (const pages of [1000, Number(size), Number(size)]) {
    const start = performance.now();
    await scorePages(
      store,
      builtInVerseModel(),
      Array.from({ length: pages }, (_, at) => at + 1),
      {},
    );
    const megabytes = Math.round(process.resourceUsage().maxRSS / 1024);
    console.log(`${pages} pages: ${((performance.now() - start) / 1000).toFixed(2)} s, at most ${megabytes} MB so far`);
  }
});
