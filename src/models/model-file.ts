import { GleanerError } from "../basics/errors.ts";
import type { Genre } from "../labels/genres.ts";
import { readNamedFile } from "../sources/open-file.ts";

export const MODEL_FORMAT = 1;

/** A genre's trained models in one JSON file. It holds no text and no label. */
export interface ModelFile {
  gleanerModel: number;
  savedBy: string;
  genre: Pick<Genre, "name" | "judgedBy" | "definition">;
  by?: string;
  /** The whole collection's model, then those of the strata that have their own. */
  models: { stratum: string; method: string; model: unknown }[];
}

/** Models' names are plain words. */
export function isModelFile(model: string): boolean {
  return /[./\\]/.test(model);
}

export function readModelFile(path: string): Promise<ModelFile> {
  return readNamedFile(path, (bytes) => {
    const file = parsed(bytes);
    if (file?.gleanerModel && file.gleanerModel > MODEL_FORMAT) {
      throw new GleanerError(`it was saved by a newer Gleaner (${file.savedBy}); upgrade to use it`);
    }
    if (!file?.gleanerModel || !file.genre || !file.models?.length) {
      throw new GleanerError("it is no saved model, or only part of one; make one with: gleaner model save GENRE FILE");
    }
    return file as ModelFile;
  });
}

function parsed(bytes: Buffer): Partial<ModelFile> | undefined {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}
