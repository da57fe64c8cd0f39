import { UsageError } from "../basics/errors.ts";
import type { Task } from "../basics/task.ts";
import { PRESETS } from "../labels/genre-kinds.ts";
import type { Genre } from "../labels/genres.ts";
import type { Project } from "../project/project.ts";
import type { Trained } from "./trainer.ts";
import type { TrainingSet } from "./training-set.ts";

/** Words that stand in for a wanted example. */
export interface StartingText {
  kind: "definition" | "passage";
  text: string;
}

/** About a long chapter. */
export const MOST_PASSAGE_LETTERS = 200_000;

/** The preset's definition is in English, and its books are not. */
const TRAVEL_IN_GERMAN =
  "Eine Reisebeschreibung oder ein Reisebericht: der Bericht einer Reise, die wirklich unternommen wurde, in fremde " +
  "Länder, zu Wasser oder zu Lande. Auch Tagebücher und Briefe von einer Reise oder einer Auswanderung.";

const settingOf = ({ key }: Genre): string => `starting passage ${key}`;

export function checkPassage(text: string): string {
  if (!/[\p{L}\p{N}]/u.test(text)) throw new UsageError("The passage has no words. Give a few sentences.");
  if (text.length <= MOST_PASSAGE_LETTERS) return text;
  throw new UsageError(`A passage may have ${MOST_PASSAGE_LETTERS.toLocaleString("en")} letters. Give a shorter one.`);
}

/** Keeps a passage by which the genre is ranked until it has a wanted example. An empty one takes it back. */
export function saveStartingPassage(project: Project, genre: Genre, text: string): void {
  project.saveSetting(settingOf(genre), text && checkPassage(text));
}

/** What the genre is ranked by while it has no wanted example. */
export function storedStartingText(project: Project, genre: Genre): StartingText | undefined {
  const passage = project.setting(settingOf(genre));
  if (passage) return { kind: "passage", text: passage };
  // The workbench keeps a genre open while its definition is edited.
  const definition = project.database.value<string>("SELECT definition FROM genres WHERE key = ?", genre.key);
  if (definition === PRESETS["travel-de"].definition && genre.preset === "travel-de") return { kind: "definition", text: TRAVEL_IN_GERMAN };
  return definition ? { kind: "definition", text: definition } : undefined;
}

/** Adds a text to learn from: a passage that is given now, or else a stored text if nothing is wanted yet. */
export function withStartingText(project: Project, genre: Genre, set: TrainingSet, passage?: string): TrainingSet {
  if (passage !== undefined) return { ...set, start: { kind: "passage", text: checkPassage(passage) } };
  return set.examples.some(({ wanted }) => wanted) ? set : { ...set, start: storedStartingText(project, genre) };
}

/** Says which text a ranking learned from, and refuses a passage that its model could not use. */
export function tellOfStart(rankings: readonly Pick<Trained, "start">[], passage: string | undefined, task: Task): void {
  const start = rankings[0]?.start;
  if (passage !== undefined && !start) throw new UsageError("This model cannot learn from a passage. Use the default.");
  if (!start || passage !== undefined) return;
  const text = start.kind === "definition" ? "its definition" : "the passage that was pasted in the workbench";
  task.onNotice?.(`Nothing is labelled yes yet, so the genre is ranked by ${text}. Label a few, and rank again.`);
}
