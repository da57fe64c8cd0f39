// Imports two folders that hold different readings of the same books under the same file names, and counts how many
// are grouped with their twin on their text alone. Usage: npx tsx bench/evaluation/editions.ts TEXTS OTHER_TEXTS
import { basename } from "node:path";
import { groupBy } from "../../src/basics/collections.ts";
import { itemKeys } from "../../src/catalogue/items.ts";
import { placeOf } from "../../src/content/item-text.ts";
import { withWorkProject } from "../../src/project/open.ts";
import { editionGroups } from "../../src/search/editions/editions.ts";
import { importCollection } from "../../src/tasks/import-collection.ts";

await withWorkProject({}, async (project) => {
  await importCollection(project, process.argv.slice(2));
  const items = itemKeys(project);
  const groups = await editionGroups(project, items);
  const twins = [...groupBy(groups, (_, at) => basename(placeOf(project, items[at])?.location ?? "")).values()];
  const pairs = twins.filter((twin) => twin.length === 2);
  const sizes = [...groupBy(groups, (group) => group).values()].map((members) => members.length);
  console.log(`${pairs.filter(([one, other]) => one === other).length} of ${pairs.length} books are with their twin.`);
  console.log(`There are ${sizes.length} groups; the largest has ${Math.max(...sizes)} members.`);
});
