import type { VerseModel } from "./model.ts";

function withNetworks(
  model: VerseModel,
  change: (own: string[], source: keyof VerseModel["networks"]) => string[],
): VerseModel {
  const sources = Object.keys(model.networks) as (keyof VerseModel["networks"])[];
  return {
    ...model,
    networks: Object.fromEntries(sources.map((source) => [source, change(model.networks[source] ?? [], source)])),
  };
}

/** Two models that have every other network each. */
export function halvesOf(model: VerseModel): VerseModel[] {
  return [0, 1].map((half) => withNetworks(model, (own) => own.filter((_, at) => at % 2 === half)));
}

export function joinedModel(parts: readonly VerseModel[]): VerseModel {
  return withNetworks(parts[0], (_, source) => parts.flatMap(({ networks }) => networks[source] ?? []));
}
