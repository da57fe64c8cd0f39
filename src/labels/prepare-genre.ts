import type { Task } from "../basics/task.ts";
import type { Project } from "../project/project.ts";
import { unitKindOf } from "../units/unit-kinds.ts";
import { findGenre } from "./genres.ts";

/** Readies a genre for use. One that lies inside texts needs them divided into pages; any other needs nothing. */
export async function prepareGenre(project: Project, genreName: string, task: Task = {}): Promise<void> {
  const genre = findGenre(project, genreName);
  if (genre) await unitKindOf(genre).prepare?.(project, task);
}
