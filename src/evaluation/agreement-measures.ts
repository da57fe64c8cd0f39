/** Cohen's kappa for pairs of yes-or-no verdicts; none if chance alone would make them all agree. */
export function cohensKappa(pairs: readonly (readonly boolean[])[]): number | null {
  const share = (holds: (pair: readonly boolean[]) => boolean): number => pairs.filter(holds).length / pairs.length;
  const first = share(([one]) => one);
  const second = share(([, other]) => other);
  const byChance = first * second + (1 - first) * (1 - second);
  return byChance < 1 ? (share(([one, other]) => one === other) - byChance) / (1 - byChance) : null;
}

/** Krippendorff's alpha for items with two or more yes-or-no verdicts each; none if all verdicts are the same. */
export function krippendorffsAlpha(items: readonly (readonly boolean[])[]): number | null {
  let allYes = 0;
  let allNo = 0;
  let disagreement = 0;
  for (const verdicts of items) {
    const yes = verdicts.filter(Boolean).length;
    const no = verdicts.length - yes;
    allYes += yes;
    allNo += no;
    disagreement += (yes * no) / (verdicts.length - 1);
  }
  return allYes * allNo > 0 ? 1 - ((allYes + allNo - 1) * disagreement) / (allYes * allNo) : null;
}
