export interface Preset {
  judgedBy: "text" | "image";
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
