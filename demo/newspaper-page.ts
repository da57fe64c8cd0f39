import type { Box } from "../src/formats/format.ts";
import { draw, type Random } from "../src/learners/random.ts";
import { GOODS, HEADINGS, POEMS, type Poem, SENTENCES } from "./newspaper-copy.ts";
import { Forme, type Measure, type Style } from "./newspaper-type.ts";

const BODY: Style = { face: "Times-Roman", size: 16 };
const HEADING: Style = { face: "Times-Bold", size: 16 };
const LINE = 18;
const COLUMN = 300;
const GUTTER = 20;
const MARGIN = 60;
const HEIGHT = 1700;
const FIRST_LINE = 190;

export interface PagePlan {
  title: string;
  date: string;
  columns: number;
  ruled: boolean;
  poems: number;
  tables: number;
}

/** A column being filled from the top. */
interface Column {
  forme: Forme;
  random: Random;
  x: number;
  y: number;
}

const between = (random: Random, least: number, most: number): number =>
  least + Math.floor(random() * (most - least + 1));

function setHeading(column: Column, text: string): void {
  column.forme.centre(text, column.x, COLUMN, column.y, HEADING);
  column.y += 1.5 * LINE;
}

function setDivider(column: Column): void {
  column.forme.rule(column.x + COLUMN / 3, column.y + LINE / 2, COLUMN / 3, 2);
  column.y += 1.25 * LINE;
}

function setParagraph(column: Column, bottom: number): void {
  const { forme, random } = column;
  const words = draw(SENTENCES, random, between(random, 1, 4))
    .join(" ")
    .split(" ");
  for (let indent = LINE; words.length > 0 && column.y + LINE <= bottom; indent = 0, column.y += LINE) {
    let text = words.shift() as string;
    while (words.length > 0 && forme.measure(`${text} ${words[0]}`, BODY) <= COLUMN - indent)
      text += ` ${words.shift()}`;
    forme.set(text, column.x + indent, column.y, BODY, words.length > 0 ? COLUMN - indent : undefined);
  }
}

function setProse(column: Column, bottom: number): void {
  while (column.y + LINE <= bottom) {
    if (column.random() < 0.25 && column.y + 8 * LINE < bottom) {
      setDivider(column);
      setHeading(column, draw(HEADINGS, column.random, 1)[0]);
    }
    setParagraph(column, bottom);
  }
}

function setPoem(column: Column, { title, stanzas }: Poem): void {
  setHeading(column, title);
  stanzas.forEach((stanza, number) => {
    if (number > 0) column.y += 0.7 * LINE;
    stanza.split("/").forEach((text, at) => {
      column.forme.set(text, column.x + LINE + (at % 2) * LINE, column.y, BODY);
      column.y += LINE;
    });
  });
}

function setPrices(column: Column): void {
  const { forme, random, x } = column;
  setHeading(column, "PRICES CURRENT.");
  for (const name of draw(GOODS, random, between(random, 8, 10))) {
    forme.set(name, x, column.y, BODY);
    for (const right of [0.6, 0.8, 1]) {
      const price = (between(random, 20, 1400) / 100).toFixed(2);
      forme.set(price, x + right * COLUMN - forme.measure(price, BODY), column.y, BODY);
    }
    column.y += LINE;
  }
}

/** Sets an article between dividers, some way down the column, and gives its box. */
function inset(column: Column, setArticle: () => void): Box {
  setProse(column, between(column.random, FIRST_LINE, HEIGHT - 30 * LINE));
  setDivider(column);
  const top = column.y;
  setArticle();
  const box = { x: column.x, y: Math.round(top), w: COLUMN, h: Math.round(column.y - top) };
  setDivider(column);
  return box;
}

/** Makes up one page, with at most one poem or table to a column. */
export function makeUpPage(
  plan: PagePlan,
  measure: Measure,
  random: Random,
): { forme: Forme; poems: Box[]; tables: Box[] } {
  const width = plan.columns * (COLUMN + GUTTER) - GUTTER;
  const forme = new Forme(width + 2 * MARGIN, HEIGHT, measure);
  forme.centre(plan.title.toUpperCase(), MARGIN, width, MARGIN, { face: "Times-Bold", size: 62 });
  forme.centre(`A synthetic page, typeset by Gleaner's demo and dated ${plan.date}`, MARGIN, width, 142, BODY);
  for (const y of [130, 168]) forme.rule(MARGIN, y, width, 3);
  const [poems, tables]: Box[][] = [[], []];
  const verses = draw(POEMS, random, plan.poems);
  const slots = draw([...Array(plan.columns).keys()], random);
  slots.forEach((slot, at) => {
    const column = { forme, random, x: MARGIN + at * (COLUMN + GUTTER), y: FIRST_LINE };
    if (plan.ruled && at > 0) forme.rule(column.x - GUTTER / 2 - 1, FIRST_LINE, 2, HEIGHT - MARGIN - FIRST_LINE);
    if (slot < plan.poems) poems.push(inset(column, () => setPoem(column, verses[slot])));
    else if (slot < plan.poems + plan.tables) tables.push(inset(column, () => setPrices(column)));
    setProse(column, HEIGHT - MARGIN);
  });
  return { forme, poems, tables };
}
