const logFactorials = [0];

function logFactorial(count: number): number {
  for (let next = logFactorials.length; next <= count; next++) logFactorials.push(logFactorials[next - 1] + Math.log(next));
  return logFactorials[count];
}

function logChoose(all: number, some: number): number {
  return logFactorial(all) - logFactorial(some) - logFactorial(all - some);
}

/** The chance of no more than `hits` when `draws` are taken without replacement from `all`, of which `wanted` are hits. */
export function chanceOfAtMost(hits: number, { all, wanted, draws }: { all: number; wanted: number; draws: number }): number {
  let chance = 0;
  for (let count = Math.min(hits, wanted, draws); count >= Math.max(0, draws - (all - wanted)); count--) {
    const term = Math.exp(logChoose(wanted, count) + logChoose(all - wanted, draws - count) - logChoose(all, draws));
    // Below the likeliest count the terms only shrink.
    if (term < 1e-12 * chance) break;
    chance += term;
  }
  return Math.min(1, chance);
}
