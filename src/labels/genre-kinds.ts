import type { Counted } from "../units/unit-kinds.ts";

export interface GenreKind extends Counted {
  evidence: "words" | "shape" | "lines";
  /** What the workbench calls one unit. */
  noun: string;
}

/** Each way to judge a genre pairs what is counted with what is looked at. Projects and saved models store its name. */
export const GENRE_KINDS = {
  text: { countedBy: "item", evidence: "words", noun: "book" },
  image: { countedBy: "page", evidence: "shape", noun: "page" },
  passage: { countedBy: "textPage", evidence: "lines", noun: "page" },
} as const satisfies Record<string, GenreKind>;

export type JudgedBy = keyof typeof GENRE_KINDS;

export interface Preset {
  judgedBy: JudgedBy;
  definition: string;
  patterns: string[];
}

const TRAVEL =
  "An account of a journey that really took place and led beyond the traveller's familiar world. Diaries, letters, " +
  "excerpts, parts of larger works and accounts of emigration, even forced, count. Fiction and lives of permanent " +
  "wandering do not.";

const list = (patterns: string): string[] => patterns.split(/\s+/);

export const PRESETS: Record<string, Preset> = {
  // The search of Rörden et al. 2019: spellings of "Fahrt" and "Reise", and three subject headings.
  "travel-de": {
    judgedBy: "text",
    definition: TRAVEL,
    patterns: list(`*faart* *fahrt* *fart* *rais* *raiß* *raisz* *rays* *rayß* *raysz* *reis* *reiß* *reisz* *reys*
      *reyß* *reysz* *rys* *ryß* Forschungsreise Reise Reisebericht`),
  },
  "travel-en": {
    judgedBy: "text",
    definition: TRAVEL,
    patterns: list(`travel* trauel* travail* trauail* voyag* voiag* journey* iourney* journie* iournie* tour tours
      expedition* excursion* itinerar* peregrinat* circumnavigat* exploration* ramble* pilgrimage*`),
  },
  verse: {
    judgedBy: "image",
    definition:
      "Four or more consecutive lines set as verse. Quoted extracts and poems in advertisements and death notices " +
      "count; a couplet does not.",
    patterns: [],
  },
};
