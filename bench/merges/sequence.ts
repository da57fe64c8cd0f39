import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { itemKey, listItems } from "../../src/catalogue/items.ts";
import { itemText } from "../../src/content/item-text.ts";
import { csvText } from "../../src/formats/table/spreadsheet-text.ts";
import { importSources } from "../../src/import/import-sources.ts";
import { removeItems } from "../../src/import/remove-items.ts";
import { restoreItem } from "../../src/import/restore-items.ts";
import { jobPath, type Runner } from "../../src/jobs/job.ts";
import { renameAnnotator } from "../../src/labels/annotators.ts";
import { listBatches, takeBackBatch } from "../../src/labels/files/batches.ts";
import { exportLabels, LABEL_COLUMNS } from "../../src/labels/files/export-labels.ts";
import { importLabels } from "../../src/labels/files/import-labels.ts";
import { addGenre, genreNamed } from "../../src/labels/genres.ts";
import { VERDICTS } from "../../src/labels/label.ts";
import { addLabel } from "../../src/labels/record.ts";
import { reviewState } from "../../src/labels/review-state.ts";
import { seededRandom } from "../../src/learners/random.ts";
import { initProject } from "../../src/project/open.ts";
import type { Project } from "../../src/project/project.ts";
import { ModelProject } from "./model.ts";

const BOOKS = 5;
const NAMES = ["a", "b", "c", "d", "e"];
const LOGIN = userInfo().username;

/** Starting threads would take longer than the work. */
const inThisThread: Runner = {
  window: 1,
  run: async (job, input) => (await import(pathToFileURL(jobPath(job.name)).href)).default(input),
  close: async () => {},
};

/** Its first word gives the book away, and each version has one other word changed. */
function textOf(book: number, version: number): string {
  const random = seededRandom(book + 1);
  const words = Array.from({ length: 120 }, () => `w${Math.floor(9000 * random() + 1000)}`);
  return `book${book} ${words.with(60, `v${1000 + version}`).join(" ")}`;
}

interface Colleague {
  number: number;
  project: Project;
  folder: string;
  model: ModelProject;
  /** The book in each file, by the file's name. */
  files: Map<string, number>;
  /** The books that the user has removed. */
  removed: Set<number>;
}

/** Handles three projects at random, and throws as soon as one of them differs from the model. Returns the steps taken. */
export async function runSequence(seed: number, length: number): Promise<string[]> {
  const root = mkdtempSync(join(tmpdir(), "gleaner-merges-"));
  const random = seededRandom(seed);
  const pick = <Entry>(entries: readonly Entry[]): Entry => entries[Math.floor(random() * entries.length)];
  const steps: string[] = [];
  const team = [0, 1, 2].map((number): Colleague => {
    const folder = join(root, `books-${number}`);
    mkdirSync(folder);
    const project = initProject(join(root, `project-${number}`), { runner: inThisThread });
    addGenre(project, "travel");
    return { number, project, folder, model: new ModelProject(), files: new Map(), removed: new Set() };
  });
  let versions = 0;
  const pathOf = ({ folder }: Colleague, name: string): string => join(folder, `${name}.txt`);
  const write = (one: Colleague, name: string, book: number, version = 0): void => {
    writeFileSync(pathOf(one, name), textOf(book, version));
    one.files.set(name, book);
  };
  const load = ({ project, folder }: Colleague): Promise<unknown> =>
    importSources(project, [folder], { detectLanguage: false });
  const present = ({ files, removed }: Colleague): [string, number][] =>
    [...files].filter(([, book]) => !removed.has(book));
  const who = (one: Colleague, name: string): string => (name === LOGIN ? `${name} ${one.number}` : name);
  const merge = async (from: Colleague, into: Colleague): Promise<void> => {
    const rows = exportLabels(from.project, "travel");
    if (rows.length === 0) return;
    writeFileSync(join(root, "labels.csv"), csvText(rows, LABEL_COLUMNS));
    await importLabels(into.project, "travel", join(root, "labels.csv"), { overrule: true });
    into.model.merge(from.model);
  };

  const actions: Record<string, (one: Colleague, id: string, book: number) => unknown> = {
    label(one, id, book) {
      const given = { verdict: pick(VERDICTS), annotator: pick(["A", "B", LOGIN]), joint: random() < 0.15 };
      addLabel(one.project, "travel", { id, ...given });
      one.model.byHand.add(one.model.add({ ...given, book, annotator: who(one, given.annotator) }));
    },
    undo(one, id, book) {
      const annotator = pick(["A", "B", LOGIN]);
      const own = one.model.verdictsOn(book).filter((label) => label.annotator === who(one, annotator) && !label.joint);
      const meant = own.findLast((label) => one.model.byHand.has(label));
      const undo = (): unknown => addLabel(one.project, "travel", { id, verdict: "withdrawn", annotator });
      if (own.length === 0) assert.throws(undo, /to withdraw/);
      if (!meant) return;
      undo();
      one.model.add({ ...meant, verdict: "withdrawn", withdraws: meant });
    },
    async import(one, id, book) {
      const given = { verdict: pick(VERDICTS), annotator: pick(["A", LOGIN]) };
      writeFileSync(join(root, "sheet.csv"), `id,label,note\n${id},${given.verdict},step ${steps.length}\n`);
      await importLabels(one.project, "travel", join(root, "sheet.csv"), {
        annotator: given.annotator,
        overrule: true,
      });
      const label = one.model.add({ ...given, book, annotator: who(one, given.annotator), joint: false });
      one.model.batches.push({ labels: [label], isExport: false });
    },
    takeBack({ project, model }) {
      const standing = listBatches(project, "travel").filter(({ takenBack }) => !takenBack);
      assert.equal(standing.length, model.batches.length);
      if (standing.length === 0) return;
      const batch = pick(standing);
      takeBackBatch(project, "travel", batch.number);
      model.takeBack(standing.indexOf(batch));
    },
    async rename(one, id, book) {
      const other = pick(NAMES.filter((name) => name !== id));
      const displaced = one.files.get(other);
      if (displaced !== undefined) renameSync(pathOf(one, other), pathOf(one, "spare"));
      renameSync(pathOf(one, id), pathOf(one, other));
      one.files.set(other, book).delete(id);
      if (displaced !== undefined) {
        renameSync(pathOf(one, "spare"), pathOf(one, id));
        one.files.set(id, displaced);
      }
      await load(one);
    },
    async replace(one, id) {
      const held = [...one.files.values()];
      write(one, id, pick(Array.from({ length: BOOKS }, (_, book) => book).filter((book) => !held.includes(book))));
      await load(one);
    },
    async correct(one, id, book) {
      write(one, id, book, ++versions);
      await load(one);
    },
    async remove(one, id, book) {
      const gone = [...one.files].find(([, held]) => one.removed.has(held));
      if (gone) {
        await restoreItem(one.project, gone[0]);
        one.removed.delete(gone[1]);
      } else {
        removeItems(one.project, [id]);
        one.removed.add(book);
      }
    },
    renameAnnotator(one) {
      if (![...one.model.labels].some(({ annotator }) => annotator === "B")) return;
      renameAnnotator(one.project, "B", "C");
      renameAnnotator(one.project, "C", "B");
    },
    merge: (one) => merge(pick(team.filter((other) => other !== one)), one),
  };
  const weighted = [...Object.keys(actions), "label", "label", "label", "undo", "merge", "merge"];

  const compare = async (one: Colleague): Promise<void> => {
    const { project, model } = one;
    const { settled } = reviewState(project, genreNamed(project, "travel"));
    assert.deepEqual(
      listItems(project)
        .map(({ id }) => id)
        .sort(),
      present(one)
        .map(([id]) => id)
        .sort(),
    );
    for (const [id, book] of present(one)) {
      assert.equal(await itemText(project, id), readFileSync(pathOf(one, id), "utf8"));
      assert.equal(
        settled.get(itemKey(project, id))?.verdict,
        model.standing(book),
        `book ${book} in project ${one.number}`,
      );
    }
    assert.equal(exportLabels(project, "travel").length, model.labels.size);
  };

  try {
    for (const one of team) {
      for (let at = 0; at < 3; at++) write(one, NAMES[(at + one.number) % 3], at + (one.number === 2 ? 1 : 0));
      await load(one);
    }
    while (steps.length < length) {
      const one = pick(team);
      const action = pick(weighted);
      const [id, book] = pick(present(one));
      steps.push(`project ${one.number}: ${action} ${id} (book ${book})`);
      await actions[action](one, id, book);
      await compare(one);
    }
    steps.push("merge all");
    for (const [from, into] of [
      [1, 0],
      [2, 0],
      [0, 1],
      [0, 2],
    ])
      await merge(team[from], team[into]);
    for (const one of team) {
      await compare(one);
      assert.equal(one.model.labels.size, team[0].model.labels.size);
    }
    return steps;
  } catch (error) {
    throw new Error(`Seed ${seed} failed after:\n${steps.join("\n")}\n${(error as Error).message}`, { cause: error });
  } finally {
    for (const { project } of team) await project.close();
    rmSync(root, { recursive: true, force: true });
  }
}
