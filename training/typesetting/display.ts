import { capitalised } from "./copy.ts";
import type { Galley } from "./galley.ts";
import { heading, paragraph } from "./prose.ts";

export function advertisement(galley: Galley): void {
  const { whole, pick, odds, between } = galley.chance;
  const { copy } = galley;
  const [air, isPlain] = [pick([0, 0.3, 0.6, 1.5]), odds(0.3)];
  galley.rule(1);
  galley.use(pick([-2, -1, 0]));
  for (let left = whole(3, 10); left > 0; left--) {
    if (!isPlain) galley.use(pick([-2, -2, -1, -1, 0, 0, 1, 2, 3, 4]), pick(["roman", "roman", "bold", "italic"]));
    const text = odds(0.5) ? copy.name(whole(1, 4)) : capitalised(copy.words(whole(1, 7)).join(" "));
    if (galley.em <= 18 && odds(0.2)) paragraph(galley, copy.words(whole(6, 30)), { first: pick([0, galley.em]) });
    else galley.centred((odds(0.35) ? text.toUpperCase() : text) + pick([",", ".", "", ` ${copy.figure()}`]));
    galley.skip(air * (isPlain ? 0.5 : between(0.3, 1)));
  }
}

/** Names, wares or a cast: flush, stepped or centred, and the nearest thing to verse that is not. */
export function list(galley: Galley): void {
  const { whole, pick, odds, between } = galley.chance;
  const { copy } = galley;
  if (odds(0.4)) heading(galley);
  galley.use(pick([0, -1, -2]), pick(["roman", "roman", "roman", "bold"]));
  const manner = pick(["flush", "flush", "flush", "centred", "centred", "stepped", "repeated", "paired", "ticket"]);
  const indent = odds(0.5) ? between(0, 1.5) * galley.em : between(0.05, 0.45) * galley.measure;
  const [isCapitals, ending, most] = [odds(0.25), pick([",", ",", ".", "", ";"]), pick([2, 3, 3, 5])];
  const [hasFigures, hasPhrases, step] = [odds(0.3), odds(0.25), between(0.8, 2.5) * galley.em];
  const entry = (): string => {
    const name = copy.name(whole(most > 2 ? 1 : 2, most));
    const phrase = hasPhrases ? `, ${copy.words(whole(1, 4)).join(" ")}` : "";
    return `${hasFigures ? `${copy.figure()} ` : ""}${isCapitals ? name.toUpperCase() : name}${phrase}${ending}`;
  };
  const same = entry();
  for (let at = 0, count = whole(3, manner === "repeated" ? 6 : 16); at < count; at++) {
    if (manner === "paired") galley.put(copy.name(2), galley.measure * 0.53);
    if (manner === "ticket") galley.use(at % 2 ? 0 : -2);
    if (manner === "centred" || manner === "ticket") galley.centred(entry());
    else if (manner === "paired") galley.line(copy.name(2), galley.em / 2);
    else galley.line(manner === "repeated" ? same : entry(), manner === "stepped" ? (at % 6) * step : indent);
  }
}

export function table(galley: Galley): void {
  const { whole, pick, odds, between } = galley.chance;
  const { copy, measure } = galley;
  galley.use(pick([0, -1, -2]));
  const [columns, hasLeaders, inset] = [
    pick([1, 1, 1, 2, 3, 4]),
    odds(0.6),
    odds(0.6) ? 0 : between(0, 0.15) * measure,
  ];
  const [dittos, overruns, leader] = [pick([0, 0, 0.6]), pick([0, 0.2, 0.7]), pick([".", ".", " .", "     ."])];
  const pitch = between(2.8, 4) * galley.em;
  for (let left = whole(3, 14); left > 0; left--) {
    let label = odds(dittos) ? `  Do.  ${odds(0.6) ? copy.word() : "do."}` : copy.name(whole(1, columns > 2 ? 1 : 3));
    if (columns === 1 && odds(overruns)) {
      galley.line(`${label} ${copy.words(8).join(" ")}`, inset);
      label = `     ${copy.word()}`;
    }
    while (hasLeaders && galley.widthOf(label) < measure - 2 * inset - columns * pitch) label += leader;
    for (let column = 0; column < columns; column++) {
      const figure = copy.figure().slice(0, 5);
      if (odds(0.9)) galley.put(figure, measure - inset - column * pitch - galley.widthOf(figure));
    }
    galley.line(label, inset);
  }
}

/** The decks of a headline, each an upturned pyramid or a hanging paragraph. */
export function headline(galley: Galley): void {
  const { whole, pick, odds } = galley.chance;
  for (let deck = whole(1, 3); deck > 0; deck--) {
    galley.use(pick([0, 0, 1, 2, 3]), pick(["bold", "bold", "roman"]));
    if (odds(0.4)) paragraph(galley, galley.copy.name(whole(4, 12)).split(" "), { rest: galley.em });
    else for (let words = whole(1, 5); words > 0; words--) galley.centred(galley.copy.name(words));
    galley.rule(0.25);
  }
}

export function picture(galley: Galley): void {
  const { whole, between, random, odds, pick } = galley.chance;
  const isBeside = odds(0.35);
  const width = Math.round(galley.measure * (isBeside ? between(0.2, 0.45) : between(0.3, 1)));
  const height = whole(50, isBeside ? 200 : 400);
  const [across, down, hatch, dark] = [between(9, 50), between(6, 40), between(0.4, 2), between(-0.6, 0.8)];
  const [grain, ruling] = [pick([1, 1, 4]), odds(0.3) ? whole(9, 40) : 0];
  const left = galley.margin + (isBeside ? 0 : (galley.measure - width) / 2);
  galley.paint(left, galley.y, width, height, (x, y) => {
    const reach = (2 * (x / width) - 1) ** 2 + (2 * (y / height) - 1) ** 2;
    const tone =
      Math.sin(x / across + 2 * Math.sin(y / down)) + Math.sin(y * hatch + x / 30) / 2 + grain * (random() - 0.5) + 0.5;
    if (ruling && x % (2 * ruling) > 1 && y % ruling > 2) return 0;
    return reach < 1 + Math.sin(y / down) / 3 && tone > 0.5 - dark ? 255 : 0;
  });
  const foot = galley.y + height + 6;
  galley.use(-1);
  if (isBeside) paragraph(galley, galley.copy.words(height >> 2), { first: width + 8, rest: width + 8 });
  galley.y = Math.max(galley.y, foot);
}

/** A few words scattered down the column to catch the eye. */
export function scatter(galley: Galley): void {
  const { whole, pick, odds, between, random } = galley.chance;
  for (let left = whole(4, 9); left > 0; left--) {
    galley.use(pick([-2, -1, 0]), pick(["roman", "bold"]));
    const text = odds(0.5) ? galley.copy.name(whole(1, 3)).toUpperCase() : galley.copy.words(whole(2, 5)).join(" ");
    galley.line(text, pick([0, 1, 0.5, random()]) * (galley.measure - galley.widthOf(text)));
    galley.skip(between(0, 1.5));
  }
}

/** A blank margin, with the marks of a film frame or of the page beneath. */
export function scratches(galley: Galley): void {
  const { whole, between } = galley.chance;
  const [left, length, apart] = [between(0, 0.6) * galley.width, whole(20, 150), whole(15, 120)];
  for (let marks = whole(3, 8); marks > 0; marks--) {
    galley.paint(left + whole(0, 12), galley.y, length * between(0.7, 1.3), whole(1, 6), () => whole(100, 255));
    galley.y += apart * between(0.8, 1.2);
  }
}
