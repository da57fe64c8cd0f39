import { groupBy } from "../../basics/collections.ts";
import type { Task } from "../../basics/task.ts";
import { describeItems } from "../../catalogue/items.ts";
import { discoveryTable } from "../../evaluation/discovery-table.ts";
import { effectiveSize } from "../../evaluation/figures.ts";
import { type DecadeFinds, findsPerDecade } from "../../evaluation/finds.ts";
import type { Genre } from "../../labels/genres.ts";
import { isWanted } from "../../labels/label.ts";
import type { Standing } from "../../labels/verdicts.ts";
import { wilsonInterval } from "../../learners/metrics.ts";
import type { Project } from "../../project/project.ts";
import { worksOf } from "../../search/editions/editions.ts";
import { searchWords } from "../../text/wildcards.ts";
import { hasWorks } from "../unit-finds.ts";
import { isHandful, wantedByChance } from "./handful.ts";

/** A wanted book or page, with the work of which it is a copy. */
export interface FoundUnit {
  item: number;
  work: string;
  year: number | null;
  author: string | null;
}

export interface DecadeRates extends DecadeFinds {
  /** Those whose earliest found copy is of this decade. */
  works: number;
  /** The finds as a share of the collection, with its 95% interval. */
  share: number | null;
  share_low: number;
  share_high: number;
  /** How many were drawn at random and read, and the share that they give. */
  sampled: number;
  sample_share: number | null;
  sample_low: number | null;
  sample_high: number | null;
}

export interface AuthorRow {
  author: string | null;
  works: number;
  found: number;
  first_year: number | null;
  last_year: number | null;
}

export interface TagRow {
  tag: string;
  wanted: number;
  others: number;
}

/** The earliest first, and the undated last. */
export async function foundUnits(
  project: Project,
  genre: Genre,
  settled: readonly Standing[],
  task: Task,
): Promise<FoundUnit[]> {
  const wanted = settled.filter(({ verdict }) => isWanted(verdict)).map(({ first }) => first.item);
  const items = [...new Set(wanted)];
  const records = describeItems(project, items);
  const works = hasWorks(genre) ? await worksOf(project, items, task) : records.map(({ id }) => id);
  const described = new Map(
    items.map((item, at) => [item, { item, work: works[at], year: records[at].year, author: records[at].author }]),
  );
  return wanted
    .map((item) => described.get(item) as FoundUnit)
    .sort((one, other) => (one.year ?? Number.MAX_VALUE) - (other.year ?? Number.MAX_VALUE));
}

export function countWorks(found: readonly FoundUnit[]): number {
  return new Set(found.map(({ work }) => work)).size;
}

export function decadeRates(project: Project, genre: Genre, found: readonly FoundUnit[]): DecadeRates[] {
  const decadeOf = ({ year }: FoundUnit): number | null => (year === null ? null : year - (year % 10));
  const inDecade = groupBy(found, decadeOf);
  const earliest = groupBy([...groupBy(found, ({ work }) => work).values()], ([first]) => decadeOf(first));
  const discovery = discoveryTable(project, genre.name, { by: "decade" });
  return findsPerDecade(project, genre.name).map((row): DecadeRates => {
    const own = inDecade.get(row.decade) ?? [];
    // Copies of one work, and pages of one book, are no independent evidence.
    const independent = effectiveSize(own.map(({ work }) => ({ wanted: true, group: work }))) / own.length || 1;
    const { low, high } = wilsonInterval(row.found / row.collection, independent * row.collection);
    const sample = discovery.find(({ stratum }) => (Number.parseInt(stratum, 10) || null) === row.decade);
    return {
      ...row,
      works: earliest.get(row.decade)?.length ?? 0,
      ...{ share: isHandful(countWorks(own)) ? null : row.found / row.collection, share_low: low, share_high: high },
      sampled: sample?.chance_read ?? 0,
      sample_share: sample && !isHandful(wantedByChance(discovery, sample.stratum)) ? sample.chance_rate : null,
      ...{ sample_low: sample?.chance_low ?? null, sample_high: sample?.chance_high ?? null },
    };
  });
}

/** The most works first, and last those without an author. Spellings that differ only in case or punctuation are one. */
export function authorRows(found: readonly FoundUnit[]): AuthorRow[] {
  return [...groupBy(found, ({ author }) => searchWords(author ?? "").join(" "))]
    .map(([name, own]) => ({
      author: name ? own[0].author : null,
      works: countWorks(own),
      found: own.length,
      first_year: own[0].year,
      last_year: own.findLast(({ year }) => year !== null)?.year ?? null,
    }))
    .sort(
      (one, other) => Number(!one.author) - Number(!other.author) || other.works - one.works || other.found - one.found,
    );
}

export function tagRows(settled: readonly Standing[]): TagRow[] {
  const given = settled.flatMap(({ tags, verdict }) => tags.map((tag) => ({ tag, verdict })));
  return [...groupBy(given, ({ tag }) => tag)]
    .map(([tag, own]) => {
      const wanted = own.filter(({ verdict }) => isWanted(verdict)).length;
      return { tag, wanted, others: own.length - wanted };
    })
    .sort((one, other) => other.wanted - one.wanted || other.others - one.others);
}
