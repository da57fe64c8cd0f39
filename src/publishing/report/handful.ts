// A figure that rests on a handful of wanted items would be quoted like any other, so the report does not give it.
import type { AgreementRow } from "../../evaluation/agreement.ts";
import type { CurvePoint } from "../../evaluation/curve.ts";
import type { DiscoveryRow } from "../../evaluation/discovery-table.ts";
import type { EvaluationRow } from "../../evaluation/evaluate.ts";
import type { ReliabilityBand } from "../../evaluation/reliability.ts";
import { sum } from "../../learners/metrics.ts";

export const HANDFUL = 5;

export type Withheld<Row, Figure extends keyof Row> = Omit<Row, Figure> & { [Name in Figure]: Row[Name] | null };

export function isHandful(count: number): boolean {
  return count <= HANDFUL;
}

/** What a table says of its gaps, if it has any. */
export function withheldNote(isAnyWithheld: boolean, what: string): string {
  return isAnyWithheld ? ` A figure is withheld where it would rest on ${HANDFUL} or fewer ${what}.` : "";
}

/** Precision and all that follows from it also need unwanted items, of which a handful says as little. */
export function soundEvaluation(rows: readonly EvaluationRow[]): EvaluationRow[] {
  return rows.map((row) => {
    const measures = [
      ...(isHandful(row.wanted) ? ["recall"] : []),
      ...(isHandful(Math.min(row.wanted, row.tested - row.wanted)) ? ["precision", "f1", "ap"] : []),
    ];
    const blanks = measures.flatMap((measure) => ["", "_low", "_high"].map((suffix) => [measure + suffix, null]));
    return { ...row, ...Object.fromEntries(blanks) };
  });
}

/** A point is tested on the wanted items that it did not learn from. */
export function soundCurve(points: readonly CurvePoint[], evaluation: readonly EvaluationRow[]): CurvePoint[] {
  return points.filter(({ stratum, examples }) => {
    const splits = evaluation.filter(
      (row) => row.stratum === stratum && row.model === evaluation[0].model && row.split !== "by-origin",
    );
    return !isHandful(sum(splits.map(({ wanted }) => wanted)) - examples);
  });
}

/** A band's interval stays, since it shows by itself how little is known. */
export function soundReliability(bands: readonly ReliabilityBand[]): Withheld<ReliabilityBand, "observed">[] {
  if (isHandful(sum(bands.map(({ wanted }) => wanted)))) return [];
  return bands.map((band) => (isHandful(band.wanted) ? { ...band, observed: null } : band));
}

/** A hit rate only describes what was read, so it is withheld when that is a handful. */
export function soundDiscovery(rows: readonly DiscoveryRow[]): Withheld<DiscoveryRow, "hit_rate">[] {
  return rows.map((row) => ({
    ...row,
    hit_rate: isHandful(row.reviewed) ? null : row.hit_rate,
    chance_rate: isHandful(wantedByChance(rows, row.stratum)) ? null : row.chance_rate,
  }));
}

export function wantedByChance(rows: readonly DiscoveryRow[], stratum: string): number {
  return sum(rows.flatMap((row) => (row.stratum === stratum && row.origin === "random" ? row.found : [])));
}

/** `wanted` is how many of the items that were judged twice anyone wanted. */
export function soundAgreement(rows: readonly AgreementRow[], wanted: number): AgreementRow[] {
  return rows.map((row) => (isHandful(Math.min(row.items, wanted)) ? { ...row, kappa: null, alpha: null } : row));
}
