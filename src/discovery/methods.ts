import { UsageError } from "../errors.ts";
import type { Genre } from "../labels/genres.ts";
import { didYouMean } from "../suggest.ts";
import type { Method } from "./method.ts";

export const DEFAULT_METHOD = "default";

/** Loaded one family at a time, so that ranking by the default loads no other. */
const FAMILIES: Record<Genre["judgedBy"], (() => Promise<Method[]>)[]> = {
  text: [
    async () => [(await import("./text-ranker/method.ts")).textRanker],
    async () => (await import("./paper/methods.ts")).paperMethods,
  ],
  image: [
    async () => (await import("./image/methods.ts")).imageMethods,
    async () => [(await import("./paper/random-method.ts")).randomMethod("image")],
  ],
};

export async function methodNamed(genre: Pick<Genre, "judgedBy">, name: string = DEFAULT_METHOD): Promise<Method> {
  const known: string[] = [];
  for (const load of FAMILIES[genre.judgedBy]) {
    for (const method of await load()) {
      if (method.name === name.toLowerCase()) return method;
      known.push(method.name);
    }
  }
  throw new UsageError(
    `"${name}" is neither a model for ${genre.judgedBy} nor a saved model's file.${didYouMean(name, known)} ` +
      `The models are: ${known.join(", ")}.`,
  );
}
