// Themes are the directions in which a collection's profiles differ most. Two books on one subject that happen to
// share few words still lie close in them, which matters most with few examples and bad OCR.
import { findPrincipalDirections } from "../learners/principal-directions.ts";
import { levelCode, type PackedRow, SparseRows, WIDE } from "../learners/sparse-rows.ts";
import type { Lexicon } from "./lexicon.ts";
import { columnsOf, SHARES, THEMES } from "./profiler.ts";

export interface Themes {
  /** For each column and theme a byte: the signed square root of its loading, from -127 to 127. */
  loadings: Int8Array;
  /** Where the mean profile lies. */
  centre: number[];
  /** How far from there a profile usually lies. */
  radius: number;
}

const TINY = 1e-4;
const LOADINGS = Float32Array.from({ length: 256 }, (_, code) => ((code - 128) * Math.abs(code - 128)) / 127 ** 2);

/** Each term's own weight, plus about what it earns through the themes that it belongs to. */
export function termWeights(lexicon: Lexicon, { loadings, radius }: Themes, weights: Float32Array): Float32Array {
  const throughThemes = weights.slice(-THEMES).map((weight) => (weight * Math.sqrt(SHARES.themes)) / radius);
  return weights.slice(0, lexicon.terms.length).map((own, column) => {
    let weight = own;
    for (let theme = 0; theme < THEMES; theme++)
      weight += throughThemes[theme] * LOADINGS[loadings[column * THEMES + theme] + 128];
    return weight;
  });
}

export function findThemes(lexicon: Lexicon, profiles: readonly PackedRow[]): Themes {
  const rows = new SparseRows(columnsOf(lexicon).count);
  for (const [at, profile] of profiles.entries()) rows.put(at, profile);
  const count = Math.min(THEMES, Math.floor(1.5 * Math.sqrt(profiles.length)));
  findPrincipalDirections(rows, count, SHARES.text + SHARES.title + SHARES.opening);
  const directions = rows.matrix(WIDE);
  const loadings = new Int8Array(directions.length);
  for (let at = 0; at < loadings.length; at++) {
    const size = Math.abs(directions[at]) + 1e-12;
    loadings[at] = (((directions[at] / Math.sqrt(size)) * 127 + 128.5) | 0) - 128;
  }
  const centre = new Array<number>(THEMES).fill(0);
  setLoadings(rows, loadings);
  const places = rows.times(WIDE);
  for (let at = 0; at < places.length; at++) centre[at % THEMES] += places[at] / profiles.length;
  const spread = places.reduce((sum, place, at) => sum + (place - centre[at % THEMES]) ** 2 / profiles.length, 0);
  return { loadings, centre, radius: Math.sqrt(spread) + TINY };
}

function setLoadings(rows: SparseRows, loadings: Int8Array): void {
  const matrix = rows.matrix(WIDE);
  for (let at = 0; at < loadings.length; at++) matrix[at] = LOADINGS[loadings[at] + 128];
}

/** A function that fills in a profile's last entries with its direction among the themes. */
export function themeFiller(lexicon: Lexicon, { loadings, centre }: Themes): (profile: PackedRow) => PackedRow {
  const rows = new SparseRows(columnsOf(lexicon).count);
  setLoadings(rows, loadings);
  return (profile) => {
    rows.reset(1);
    rows.put(0, profile);
    const place = rows.times(WIDE).map((value, theme) => value - centre[theme]);
    const length = Math.hypot(...place) + TINY;
    // Rows hold no negative values, and adding the same to every book changes no ranking.
    profile.set(
      place.map((value) => levelCode((value / length + 1) * Math.sqrt(SHARES.themes))),
      profile.length - THEMES,
    );
    return profile;
  };
}
