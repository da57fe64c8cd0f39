import { isAmong } from "../basics/collections.ts";
import { GleanerError } from "../basics/errors.ts";
import type { Task } from "../basics/task.ts";
import type { Filter } from "../catalogue/filter.ts";
import { DEFAULT_SEED, draw, seededRandom } from "../learners/random.ts";
import { randomId } from "../project/digest.ts";
import type { Project } from "../project/project.ts";
import {
  describeUnits,
  groupByStratum,
  presentUnits,
  rankableUnits,
  type Unit,
  type UnitDescription,
} from "../units/units.ts";
import { type Genre, genreNamed } from "./genres.ts";
import { isWanted, timeAfter } from "./label.ts";
import { noteLabelsChanged } from "./state.ts";
import { standings } from "./verdicts.ts";

export interface Sample {
  key: number;
  /** The same in every project that has the sample. Two projects may each have drawn one of the same name. */
  id: string;
  name: string;
  /** A `chance` sample is simple within each stratum. A `recall` sample is denser where scores are high. */
  purpose: "chance" | "recall";
  seed: number;
  time: string;
  /** `populations` says how many units each stratum had to draw from. */
  design: {
    by?: string;
    filter: Filter;
    populations: Record<string, number>;
    /** How many it had drawn, all judged, when more were added. */
    judgedBefore?: number;
  };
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

/** Oldest first. What has been removed from the project has left its samples too, unless it is asked for. */
export function listSamples(project: Project, genre: Genre, { withRemoved = false } = {}): Sample[] {
  const { database } = project;
  return database
    .all<Sample & { design: string }>(
      "SELECT key, id, name, purpose, seed, time, design FROM samples WHERE genre = ? ORDER BY time, id",
      genre.key,
    )
    .map((sample) => {
      const drawn = database.all<Sample["drawn"][number]>(
        "SELECT unit, stratum FROM sample_units WHERE sample = ? ORDER BY position",
        sample.key,
      );
      const isPresent = isAmong(
        presentUnits(
          project,
          genre,
          drawn.map(({ unit }) => unit),
        ),
      );
      return {
        ...sample,
        design: JSON.parse(sample.design),
        drawn: drawn.filter(({ unit }) => withRemoved || isPresent(unit)),
      };
    });
}

export function insertSample(project: Project, genre: Genre, sample: Omit<Sample, "key" | "drawn">): number {
  return project.database.run(
    "INSERT INTO all_samples (id, genre, name, purpose, seed, time, design) VALUES (?, ?, ?, ?, ?, ?, ?)",
    ...[sample.id, genre.key, sample.name, sample.purpose, sample.seed, sample.time, JSON.stringify(sample.design)],
  );
}

export function storeSample(
  project: Project,
  genre: Genre,
  drawing: Omit<Sample, "key" | "id" | "name" | "time">,
): Sample {
  return project.database.transaction(() => {
    const earlier = project.database.gather<string>("time", "samples WHERE genre = ? ORDER BY time", genre.key);
    const sample = {
      ...drawing,
      id: randomId("s"),
      name: `${drawing.purpose}-${earlier.length + 1}`,
      time: timeAfter(earlier.at(-1)),
    };
    const key = insertSample(project, genre, sample);
    extendSample(project, key, sample.drawn);
    return { ...sample, key };
  });
}

export function extendSample(project: Project, sample: number, drawn: Sample["drawn"]): void {
  const start = project.database.value<number>("SELECT count(*) FROM sample_units WHERE sample = ?", sample) as number;
  for (const [at, { unit, stratum }] of drawn.entries()) {
    const sql = "INSERT INTO sample_units (sample, unit, stratum, position) VALUES (?, ?, ?, ?)";
    project.database.run(sql, sample, unit, stratum, start + at);
  }
}

/** Everything that a recall sample could have drawn, band by band from the top of the ranking. */
export function sampleFrame(project: Project, sample: number): Map<string, Unit[]> {
  const sql = "SELECT stratum, units FROM sample_frames WHERE sample = ? ORDER BY rowid";
  const bands = project.database.all<{ stratum: string; units: string }>(sql, sample);
  return new Map(bands.map(({ stratum, units }) => [stratum, JSON.parse(units)]));
}

export function storeFrameBand(project: Project, sample: number, band: string, units: readonly Unit[]): void {
  project.database.run(
    "INSERT INTO sample_frames (sample, stratum, units) VALUES (?, ?, ?3) ON CONFLICT DO UPDATE SET units = ?3",
    ...[sample, band, JSON.stringify(units)],
  );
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

/** Takes back the newest sample, and returns its name. Verdicts that were given on it stay, and a merge does not bring it back. */
export function cancelSample(project: Project, genreName: string): string {
  const genre = genreNamed(project, genreName);
  return project.database.transaction(() => {
    const sample = listSamples(project, genre).at(-1);
    if (!sample) throw new GleanerError(`${genre.name} has no sample to cancel.`);
    const settled = standings(project, genre);
    // Dropping a finished sample because of what it found would bias the figures.
    if (sample.drawn.every(({ unit }) => settled.has(unit))) {
      throw new GleanerError(`The newest sample, ${sample.name}, has been judged to its end, so it stays.`);
    }
    // Of a finished sample that was enlarged, only the addition goes.
    const { judgedBefore = 0 } = sample.design;
    const sql = "DELETE FROM sample_units WHERE sample = ? AND position >= ?";
    const added = project.database.value(
      "SELECT 1 FROM sample_units WHERE sample = ? AND position = ?",
      sample.key,
      judgedBefore,
    );
    if (judgedBefore > 0 && added) project.database.run(sql, sample.key, judgedBefore);
    else project.database.run("UPDATE all_samples SET hidden = 1, batch = NULL WHERE key = ?", sample.key);
    noteLabelsChanged(project, genre);
    return sample.name;
  });
}
