import type { Filter } from "../catalogue/filter.ts";
import { GleanerError } from "../errors.ts";
import { DEFAULT_SEED, draw, seededRandom } from "../learners/random.ts";
import type { Project } from "../project/project.ts";
import type { Task } from "../task.ts";
import { type Genre, genreNamed } from "./genres.ts";
import { isWanted } from "./label.ts";
import { describeUnits, groupByStratum, rankableUnits, type Unit, type UnitDescription } from "./units.ts";
import { standings } from "./verdicts.ts";

export interface Sample {
  key: number;
  name: string;
  /** A `chance` sample is simple within each stratum. A `recall` sample is denser where scores are high. */
  purpose: "chance" | "recall";
  seed: number;
  time: string;
  /** `populations` says how many units each stratum had to draw from. */
  design: { by?: string; filter: Filter; populations: Record<string, number> };
  /** In the order in which to read them. */
  drawn: { unit: Unit; stratum: string }[];
}

export interface SampleOptions extends Filter {
  /** How many to draw in each stratum; by default as many as it has wanted items. */
  size?: number;
  by?: string;
  seed?: number;
}

export interface SampledUnit extends UnitDescription {
  stratum: string;
  sample: string;
}

export function listSamples(project: Project, genre: Genre): Sample[] {
  const { database } = project;
  return database
    .all<Sample & { design: string }>(
      "SELECT key, name, purpose, seed, time, design FROM samples WHERE genre = ? ORDER BY key",
      genre.key,
    )
    .map((sample) => ({
      ...sample,
      design: JSON.parse(sample.design),
      drawn: database.all("SELECT unit, stratum FROM sample_units WHERE sample = ? ORDER BY position", sample.key),
    }));
}

export function storeSample(project: Project, genre: Genre, sample: Omit<Sample, "key" | "name" | "time">): Sample {
  return project.database.transaction(() => {
    const earlier = project.database.value<number>("SELECT count(*) FROM samples WHERE genre = ?", genre.key) as number;
    const [name, time] = [`${sample.purpose}-${earlier + 1}`, new Date().toISOString()];
    const key = project.database.run(
      "INSERT INTO samples VALUES (NULL, ?, ?, ?, ?, ?, ?)",
      ...[genre.key, name, sample.purpose, sample.seed, time, JSON.stringify(sample.design)],
    );
    extendSample(project, key, sample.drawn);
    return { ...sample, key, name, time };
  });
}

export function extendSample(project: Project, sample: number, drawn: Sample["drawn"]): void {
  const start = project.database.value<number>("SELECT count(*) FROM sample_units WHERE sample = ?", sample) as number;
  for (const [at, { unit, stratum }] of drawn.entries()) {
    project.database.run("INSERT INTO sample_units VALUES (?, ?, ?, ?)", sample, unit, stratum, start + at);
  }
}

export function filterOf({ language, year, where }: Filter): Filter {
  return { language, year, where: where?.length ? where : undefined };
}

/** Draws unlabelled units at random and records the draw, so that verdicts on them count as a fair sample. */
export function drawSample(
  project: Project,
  genreName: string,
  options: SampleOptions = {},
  task: Task = {},
): SampledUnit[] {
  const genre = genreNamed(project, genreName);
  const { by, size, seed = DEFAULT_SEED } = options;
  const sample = project.database.transaction(() => {
    const settled = standings(project, genre);
    const earlier = listSamples(project, genre);
    const taken = new Set(earlier.flatMap(({ drawn }) => drawn.map(({ unit }) => unit)));
    const random = seededRandom(seed + earlier.length);
    const populations: Record<string, number> = Object.create(null);
    const drawn = [...groupByStratum(project, genre, rankableUnits(project, genre, options), by)].flatMap(
      ([stratum, units]) => {
        const unread = units.filter((unit) => !settled.has(unit) && !taken.has(unit));
        const asked = size ?? units.filter((unit) => isWanted(settled.get(unit)?.verdict)).length;
        if (asked > unread.length)
          task.onNotice?.(`Only ${unread.length} of the ${asked} asked for are left in ${stratum}.`);
        populations[stratum] = unread.length;
        return draw(unread, random, asked).map((unit) => ({ unit, stratum }));
      },
    );
    if (drawn.length === 0) throw new GleanerError(whyEmpty(size, Object.values(populations)));
    return storeSample(project, genre, {
      purpose: "chance",
      seed,
      design: { by, filter: filterOf(options), populations },
      drawn,
    });
  });
  return describeDrawn(project, genre, sample.name, sample.drawn);
}

function whyEmpty(size: number | undefined, populations: number[]): string {
  if (size === undefined && populations.some(Boolean))
    return "Nothing is labelled as wanted yet, so say how many to draw with --size N.";
  return "Nothing is left to draw. Import more, or loosen the filter.";
}

function describeDrawn(project: Project, genre: Genre, sample: string, drawn: Sample["drawn"]): SampledUnit[] {
  const described = describeUnits(
    project,
    genre,
    drawn.map(({ unit }) => unit),
  );
  return described.map((description, at) => ({ ...description, stratum: drawn[at].stratum, sample }));
}

/** What earlier samples drew that has no verdict yet. */
export function awaitingVerdict(project: Project, genreName: string): SampledUnit[] {
  const genre = genreNamed(project, genreName);
  const settled = standings(project, genre);
  return listSamples(project, genre).flatMap(({ name, drawn }) =>
    describeDrawn(
      project,
      genre,
      name,
      drawn.filter(({ unit }) => !settled.has(unit)),
    ),
  );
}
