import type { Galley } from "./galley.ts";
import { heading, paragraph } from "./prose.ts";

/** Syllables in the lines of a stanza, repeated as needed. */
const METRES = [
  [8],
  [8],
  [8, 6],
  [8, 6],
  [10],
  [10],
  [7],
  [8, 7],
  [6],
  [7, 6],
  [11],
  [12, 9],
  [14],
  [8, 8, 6],
  [5, 4],
  [4],
  [5],
  [12, 12, 6],
  [8, 8, 8, 4],
  [10, 10, 10, 6],
  [6, 6, 8, 6],
];
const INDENTS = [
  [0],
  [0],
  [0],
  [0, 1],
  [0, 1],
  [0, 1],
  [0, 1, 0, 1, 0, 0],
  [0, 1, 1, 0],
  [0, 0, 1],
  [1, 0, 0, 0, 0, 0, 0, 0],
];

/** A poem under its heading, or a few lines quoted within prose. */
export function verse(galley: Galley): void {
  const { whole, pick, odds, between } = galley.chance;
  const { copy } = galley;
  const isQuoted = odds(0.45);
  if (isQuoted) {
    galley.use();
    if (odds(0.8)) paragraph(galley, copy.words(whole(8, 40)), { first: galley.em });
    else if (odds(0.5)) heading(galley);
    else galley.rule(pick([0.2, 1]));
    galley.skip(between(0, 0.5));
  }
  for (let poems = isQuoted ? 1 : pick([1, 1, 2, 3]); poems > 0; poems--) {
    if (!isQuoted && odds(0.85)) galley.rule(pick([0.15, 0.25, 1]));
    const top = galley.y;
    if (!isQuoted) headings(galley);
    const length = isQuoted ? pick([2, 4, 4, 4, 4, 5, 6, 8]) : pick([4, 4, 4, 4, 6, 6, 8, 8, 5, 12, 14]);
    const bodyTop = galley.y;
    stanzas(galley, isQuoted ? pick([1, 1, 1, 1, 2]) : whole(1, Math.ceil(18 / length)), length, isQuoted && odds(0.6));
    if (length >= 4) galley.bodies.push({ x: 0, y: bodyTop, w: galley.width, h: galley.y - bodyTop });
    const last = galley.lines.at(-1);
    if (last && last.x + last.w < galley.measure - 6 * galley.em && odds(0.15)) {
      galley.skip(-1);
      galley.right(`${copy.name(1).slice(0, 6)}.`, galley.em);
    } else if (odds(isQuoted ? 0.15 : 0.45)) {
      if (odds(0.3)) galley.put(`${copy.name(1)}, 18${whole(10, 99)}.`, galley.em);
      galley.right(pick(["", "—"]) + copy.name(whole(1, 2)), between(0, 2) * galley.em);
    }
    if (length >= 4) galley.poems.push({ x: 0, y: top, w: galley.width, h: galley.y - top });
    galley.skip(between(0, isQuoted ? 0.5 : 1));
  }
  if (!isQuoted) galley.rule(pick([0.2, 1]));
  else if (odds(0.8)) {
    galley.use();
    paragraph(galley, copy.words(whole(8, 40)), { first: pick([0, galley.em]) });
  }
}

function headings(galley: Galley): void {
  const { whole, pick, odds, between } = galley.chance;
  galley.use(-2, pick(["roman", "italic"]));
  if (odds(0.2)) galley.centred(`[For the ${galley.copy.name(whole(1, 3))}.]`);
  else if (odds(0.1)) galley.right(`From the ${galley.copy.name(2)}.`, galley.em);
  galley.skip(between(0, 0.4));
  heading(galley);
  if (odds(0.15)) galley.rule(0.12);
  galley.use(-2);
  if (odds(0.4)) galley.centred(`BY ${galley.copy.name(whole(1, 3)).toUpperCase()}.`);
  galley.skip(between(0, 0.6));
}

function stanzas(galley: Galley, count: number, length: number, hasQuotes: boolean): void {
  const { pick, odds, between } = galley.chance;
  galley.use(pick([0, -1, -1, -2]), odds(0.06) ? "italic" : "roman");
  const { em, measure } = galley;
  const room = Math.round(measure / (0.85 * galley.widthOf("then ")));
  const fitting = METRES.filter(([first]) => first < room * between(0.95, 1.25));
  const isOverlong = count * length > 6 && odds(0.1);
  const metre = isOverlong
    ? pick([[room + 2], [room + 3, room - 2], [room + 1, room + 2, 6]])
    : pick([[6], ...fitting]);
  const longest = Math.max(...metre);
  const indents = metre.length > 1 && odds(0.7) ? metre.map((own) => Math.ceil((longest - own) / 2.5)) : pick(INDENTS);
  const texts = Array.from({ length: count * length }, (_, at) =>
    galley.copy.verseLine(metre[(at % length) % metre.length] + (odds(0.12) ? 1 : 0)),
  );
  const spare = Math.max(0, measure - Math.max(...texts.map((text) => galley.widthOf(text))));
  const left = odds(0.65) ? spare * between(0.35, 0.6) : Math.min(spare + em, pick([0, 1, 1, 2]) * em);
  const [step, gap, turn] = [between(0.8, 1.4) * em, between(0.35, 1.1), between(1.5, 4.5) * em];
  const [hasRefrain, turnsRight] = [length > 4 && odds(0.12), odds(0.1)];
  const numbering = count > 1 && odds(0.12) ? pick(["beside", "above"]) : "";
  texts.forEach((text, at) => {
    const place = at % length;
    if (place === 0 && at > 0) galley.skip(gap);
    if (place === 0 && numbering === "above") galley.centred(`${"I".repeat(1 + ((at / length) % 3))}.`);
    const mark = place > 0 ? "" : numbering === "beside" ? `${at / length + 1} ` : hasQuotes ? "“ " : "";
    const x = Math.max(0, left + indents[place % indents.length] * step - (odds(0.8) ? galley.widthOf(mark) : 0));
    const words = (mark + text).split(" ");
    const over: string[] = [];
    while (words.length > 1 && x + galley.widthOf(words.join(" ")) > measure + em / 2) over.unshift(words.pop() ?? "");
    const isFull = x + galley.widthOf(words.join(" ")) > measure || (over.length > 0 && odds(0.6));
    galley.line(words.join(" "), x, isFull ? measure - x : undefined);
    if (over.length > 0 && turnsRight) galley.right(over.join(" "), em);
    else if (over.length > 0) galley.line(over.join(" "), left + turn);
    if (hasRefrain && place === length - 1) galley.right(galley.copy.verseLine(5), left + em);
  });
}
