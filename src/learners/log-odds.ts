/** The probability that goes with these log-odds. */
export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** No score is taken to be surer than this, so that log-odds stay finite. */
export const MOST_ODDS = 20;

export function logOdds(score: number): number {
  return Math.max(-MOST_ODDS, Math.min(MOST_ODDS, Math.log(score / (1 - score))));
}
