// A corpus is a folder with texts/, catalogue.csv and gold.csv (id, then yes, no or nothing for each genre).
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { addGenre } from "../../src/labels/genres.ts";
import type { Origin } from "../../src/labels/label.ts";
import { addLabel } from "../../src/labels/record.ts";
import { draw, seededRandom } from "../../src/learners/random.ts";
import { withWorkProject } from "../../src/project/open.ts";
import type { Project } from "../../src/project/project.ts";
import { importCollection } from "../../src/tasks/import-collection.ts";

export interface Gold {
  id: string;
  label: "yes" | "no";
  origin?: Origin;
}

export const PYTHON = process.env.PEER_PYTHON ?? "python3";

export function readGold(corpus: string, genre: string): Gold[] {
  const { data } = Papa.parse<Record<string, string>>(readFileSync(join(corpus, "gold.csv"), "utf8"), { header: true });
  return data.filter((row) => row[genre]).map((row) => ({ id: row.id, label: row[genre] as Gold["label"] }));
}

/** The paper's ground truth: the wanted books, and as many others at random. */
export function balanced(gold: Gold[], seed: number): Gold[] {
  const [wanted, others] = ["yes", "no"].map((kind) => gold.filter(({ label }) => label === kind));
  return [...wanted, ...draw(others, seededRandom(seed), wanted.length)];
}

export function withCorpus<Result>(corpus: string, use: (project: Project) => Promise<Result>): Promise<Result> {
  return withWorkProject({}, async (project) => {
    await importCollection(project, [join(corpus, "texts")], { catalogues: [join(corpus, "catalogue.csv")] });
    return use(project);
  });
}

/** Makes a genre with these labels, and returns its name. */
export function labelled(project: Project, name: string, labels: Gold[]): string {
  addGenre(project, name);
  for (const { id, label, origin = "import" } of labels) addLabel(project, name, { id, verdict: label, origin });
  return name;
}
