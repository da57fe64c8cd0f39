import { UsageError } from "../../basics/errors.ts";
import { installedPath } from "../../basics/installation.ts";
import { didYouMean } from "../../basics/wording.ts";
import type { ImageModel } from "../../image/detector.ts";
import { parseImageModel } from "../../image/detectors.ts";
import { readNamedFile } from "../../sources/open-file.ts";
import { isModelFile, readModelFile } from "../model-file.ts";

const BUILT_IN = new Map([
  ["default", "verse.json"],
  ["aida", "aida.json"],
]);

function modelPath(model: string = "default"): string {
  const builtIn = BUILT_IN.get(model.toLowerCase());
  if (builtIn) return installedPath("models", builtIn);
  if (isModelFile(model)) return model;
  throw new UsageError(
    `There is no model "${model}".${didYouMean(model, BUILT_IN.keys())} Give default, aida, or a saved model's file, such as ./${model}.`,
  );
}

/** A built-in model by name, or one from a file that `model save` or a training script wrote. */
export async function loadImageModel(model?: string): Promise<ImageModel> {
  const path = modelPath(model);
  const bare = await readNamedFile(path, (bytes) => {
    const json = JSON.parse(bytes.toString());
    return json?.gleanerModel ? undefined : parseImageModel(json);
  });
  if (bare) return bare;
  const { models } = await readModelFile(path);
  return readNamedFile(path, () => parseImageModel(models[0].model));
}
