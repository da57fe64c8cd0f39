// Themes are the directions in which a collection's profiles differ most. Two books on one subject that happen to
// share few words still lie close in them, which matters most with few examples and bad OCR.
import { findPrincipalDirections } from "../learners/principal-directions.ts";
import { levelCode, type PackedRow, SparseRows, WIDE } from "../learners/sparse-rows.ts";
import type { Lexicon } from "./lexicon.ts";
import { columnCount, sharesOf, THEMES } from "./profiler.ts";
import { type Profile, rowOf } from "./profile.ts";

export interface Themes {
  /** How much each column belongs to each theme, as `SparseRows` packs a matrix. */
  loadings: Int8Array;
  /** Where the mean profile lies. */
  centre: number[];
  /** How far from there a profile usually lies. */
  radius: number;
}

const TINY = 1e-4;

/** Each term's own weight, plus about what it earns through the themes that it belongs to. */
export function termWeights(lexicon: Lexicon, { loadings, radius }: Themes, weights: Float32Array): Float32Array {
  const rows = new SparseRows(weights.length);
  rows.unpackMatrix(loadings);
  const matrix = rows.matrix(WIDE);
  const throughThemes = weights.slice(-THEMES).map((weight) => (weight * Math.sqrt(sharesOf(lexicon).themes)) / radius);
  const result = weights.slice(0, -THEMES);
  for (let column = 0; column < result.length; column++) {
    let weight = result[column];
    for (let theme = 0; theme < THEMES; theme++) weight += throughThemes[theme] * matrix[column * THEMES + theme];
    result[column] = weight;
  }
  return result;
}

/** Also fills in the themes of these profiles. */
export function findThemes(lexicon: Lexicon, whole: readonly Profile[]): Themes {
  const profiles = whole.map(rowOf);
  const shares = sharesOf(lexicon);
  const rows = new SparseRows(columnCount(lexicon));
  for (const [at, profile] of profiles.entries()) rows.put(at, profile);
  const count = Math.min(THEMES, Math.floor(1.5 * Math.sqrt(profiles.length)));
  findPrincipalDirections(rows, count, shares.text + shares.title + shares.opening + shares.pairs / 2);
  const loadings = rows.packMatrix();
  rows.unpackMatrix(loadings);
  const places = rows.times(WIDE);
  const centre = new Array<number>(THEMES).fill(0);
  for (let at = 0; at < places.length; at++) centre[at % THEMES] += places[at] / profiles.length;
  const distances = profiles.map((profile, at) => setThemes(profile, places.subarray(at * THEMES), centre, shares.themes));
  return { loadings, centre, radius: distances.reduce((sum, distance) => sum + distance / profiles.length, TINY) };
}

/** A function that fills in a profile's themes. */
export function themeFiller(lexicon: Lexicon, { loadings, centre }: Themes): (profile: Profile) => Profile {
  const rows = new SparseRows(columnCount(lexicon));
  rows.unpackMatrix(loadings);
  return (profile) => {
    rows.reset(1);
    rows.put(0, rowOf(profile));
    setThemes(rowOf(profile), rows.times(WIDE), centre, sharesOf(lexicon).themes);
    return profile;
  };
}

/** Writes a profile's direction from the centre into its last entries, and gives its distance. */
function setThemes(profile: PackedRow, place: Float32Array, centre: readonly number[], share: number): number {
  let squares = 0;
  for (let theme = 0; theme < THEMES; theme++) squares += (place[theme] - centre[theme]) ** 2;
  const distance = Math.sqrt(squares) + TINY;
  for (let theme = 0; theme < THEMES; theme++) {
    // Rows hold no negative values, and adding the same to every book changes no ranking.
    const value = ((place[theme] - centre[theme]) / distance + 1) * Math.sqrt(share);
    profile[profile.length - THEMES + theme] = levelCode(value);
  }
  return distance;
}
