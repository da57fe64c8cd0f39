import { createHash } from "node:crypto";
import { UsageError } from "../basics/errors.ts";
import type { Task } from "../basics/task.ts";
import { counted, didYouMean } from "../basics/wording.ts";
import type { Filter } from "../catalogue/filter.ts";
import { filterCondition } from "../catalogue/filter.ts";
import { countItems } from "../catalogue/items.ts";
import type { DetectorName } from "../image/detectors.ts";
import { HAS_PASSAGES } from "../import/text-pages/ensure-text-pages.ts";
import type { Genre } from "../labels/genres.ts";
import type { Project } from "../project/project.ts";
import type { Unit } from "../units/unit-kinds.ts";
import { UNIT_KINDS, unitKindOf } from "../units/unit-kinds.ts";
import { describeUnits } from "../units/units.ts";
import type { Method, Model } from "./method.ts";

export const DEFAULT_METHOD = "default";

/** What a genre's models look at. It says nothing of what the genre counts. */
export interface Evidence {
  /** What an item must have to be ranked. */
  noun: string;
  /** By name. Each loads its code only when it is opened. */
  methods: Method[];
  /** The methods of the paper that introduced this evidence, in the order of its table. */
  published: string[];
  /** The model of that paper's learning curve. */
  curveMethod: string;
  /** Whether `--recipe paper` can choose among `published`. */
  hasRecipe: boolean;
  /** Why a model gives no words for its scores. */
  cannotExplain(method: string): string;
  /** What to tell the user of the items that a ranking must leave out. */
  leftOut?(project: Project, filter: Filter): string | undefined;
  /** Finer groups than the catalogue gives, from the content itself. */
  groupsByContent?(project: Project, units: readonly Unit[], task: Task): Promise<number[]>;
  /** For the report's methods paragraph. */
  wording: { split: string };
}

const isItem: Method["accepts"] = (kind) => kind === UNIT_KINDS.item;
const isPage: Method["accepts"] = (kind) => kind === UNIT_KINDS.page;

/** The baseline: a toss of a coin for each unit, the same for the same id and seed. */
const RANDOM: Method = {
  name: "random",
  accepts: () => true,
  needs: { wanted: 0, unwanted: 0 },
  async open(project, genre) {
    const toss = (text: string): number => createHash("sha256").update(text).digest().readInt32LE() / 2 ** 31;
    const coin = (seed: number): Model => ({
      score: async (units) =>
        Float64Array.from(describeUnits(project, genre, units), ({ id, page }) => toss(`${seed} ${id} ${page}`)),
      save: () => ({ seed }),
    });
    return {
      features: "none",
      train: async (_, { seed }) => coin(seed),
      restore: async (saved) => coin(Number((saved as { seed: number }).seed)),
    };
  },
};

/** The trained models of Rörden et al. 2019. */
export const PAPER_METHODS = (["bayes", "svm", "logistic", "mlp"] as const).map(
  (name): Method => ({
    name,
    accepts: isItem,
    needs: { wanted: 1, unwanted: 1 },
    open: async (project, genre, task) => (await import("./paper/learner.ts")).paperLearner(name, project, genre, task),
  }),
);

const WORDS: Evidence = {
  noun: "text",
  methods: [
    {
      name: DEFAULT_METHOD,
      accepts: isItem,
      needs: { wanted: 1, unwanted: 0 },
      hasTellingWords: true,
      learnsFromText: true,
      open: async (project, _, task) => (await import("./words/learner.ts")).openWordLearner(project, task),
    },
    RANDOM,
    ...PAPER_METHODS,
  ],
  published: [RANDOM, ...PAPER_METHODS].map(({ name }) => name),
  curveMethod: "mlp",
  hasRecipe: true,
  cannotExplain: (method) => `The ${method} model cannot explain its scores. Use the default.`,
  leftOut(project, filter) {
    const textless = countItems(project, { ...filter, without: "text" });
    return textless > 0
      ? `Left out ${counted(textless, "item")} without text. List them with: gleaner items --without text`
      : undefined;
  },
  groupsByContent: async (project, units, task) =>
    (await import("../search/editions/editions.ts")).editionGroups(project, units, task),
  wording: {
    split:
      "Editions of one work, recognised by their catalogue records or by the order of the words that occur once in them (Yalniz et al. 2011) and then by their wording, stayed on one side of every split.",
  },
};

function detectorMethod(name: DetectorName, needs: Method["needs"]): Method {
  const open: Method["open"] = async (project, genre, task) =>
    (await import("./pages/learner.ts")).openLearner(project, genre, name, task);
  return { name, accepts: isPage, needs, open };
}

const SHAPE: Evidence = {
  noun: "an image",
  // The default may start from the built-in model. Where it does not, its training asks for examples.
  methods: [
    detectorMethod(DEFAULT_METHOD, { wanted: 0, unwanted: 0 }),
    detectorMethod("aida", { wanted: 1, unwanted: 1 }),
    RANDOM,
  ],
  published: ["random", "aida"],
  curveMethod: DEFAULT_METHOD,
  hasRecipe: false,
  cannotExplain: () => "An image model has no words to give. To see what it makes of a page, run: gleaner stages FILE",
  wording: {
    split: "The pages and snippets of one issue stayed on one side of every split.",
  },
};

const LINES: Evidence = {
  noun: "running text",
  methods: [
    {
      name: DEFAULT_METHOD,
      accepts: (kind) => kind === UNIT_KINDS.textPage,
      // It may start from the built-in model of verse. Where it does not, its training asks for examples.
      needs: { wanted: 0, unwanted: 0 },
      open: async (project, genre, task) =>
        (await import("./passages/learner.ts")).openPassageLearner(project, genre, task),
    },
    RANDOM,
  ],
  published: ["random"],
  curveMethod: DEFAULT_METHOD,
  hasRecipe: false,
  cannotExplain: WORDS.cannotExplain,
  leftOut(project, filter) {
    const { sql, values } = filterCondition(project, filter);
    const count = project.database.value<number>(
      `SELECT count(*) FROM items WHERE NOT (${HAS_PASSAGES}) AND ${sql}`,
      ...values,
    );
    return count ? `Left out ${counted(count, "item")} without running text.` : undefined;
  },
  wording: {
    split: "The pages of one work stayed on one side of every split.",
  },
};

const EVIDENCE: Record<Genre["evidence"], Evidence> = { words: WORDS, shape: SHAPE, lines: LINES };

export function evidenceOf(genre: Genre): Evidence {
  return EVIDENCE[genre.evidence];
}

export function methodNamed(genre: Genre, name: string = DEFAULT_METHOD): Method {
  const methods = evidenceOf(genre).methods.filter(({ accepts }) => accepts(unitKindOf(genre)));
  const method = methods.find((known) => known.name === name.toLowerCase());
  if (method) return method;
  const known = methods.map((one) => one.name);
  throw new UsageError(
    `"${name}" is neither a model for ${genre.judgedBy} nor a saved model's file.${didYouMean(name, known)} ` +
      `The models are: ${known.join(", ")}.`,
  );
}
