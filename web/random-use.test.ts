import { expect, test } from "vitest";
import { genreNamed } from "../src/labels/genres.ts";
import { judgedRegions } from "../src/labels/judged-regions.ts";
import { labelHistory, unitOf } from "../src/labels/label.ts";
import { boxName } from "../src/labels/same-region.ts";
import { standings } from "../src/labels/verdicts.ts";
import { seededRandom } from "../src/learners/random.ts";
import { openTab, soon, startWorkbench, visit } from "../test/browser.fixture.ts";
import { travelStudy, verseStudy } from "../test/study.fixture.ts";

const SEEDS = (process.env.GLEANER_SEEDS ?? "1").split(",").map(Number);
const STEPS = Number(process.env.GLEANER_STEPS ?? 30);
const LIMITS = { timeout: 5000 * STEPS };
const VERDICT_KEYS = { y: "yes", n: "no", u: "unsure" };

/** Runs in the page. It gives nothing while the screen is still being fetched. */
function readScreen() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const has = (selector) => all(selector).length > 0;
  if (!has(".excerpts, .reader p, .zoom[data-ready=true], .crop, .empty h1") || has(".crop:empty")) return undefined;
  const frame = document.querySelector(".crops")?.getBoundingClientRect();
  return {
    unit: has(".facts") ? Number(new URLSearchParams(location.search).get("unit")) : undefined,
    verdict: document.querySelector(".standing .badge")?.dataset.verdict,
    isEditing: /Arrows move it/.test(document.querySelector(".place")?.textContent),
    boxes: all(".box").map((box) => ({ name: box.ariaLabel.match(/\d+/g).join("-"), verdict: box.dataset.verdict })),
    crops: all(".crops li").map((crop) => {
      const { top, bottom } = crop.getBoundingClientRect();
      const { name, verdict } = crop.dataset;
      return {
        name,
        verdict,
        isChosen: crop.ariaCurrent === "true",
        isInView: bottom > frame.top && top < frame.bottom,
      };
    }),
  };
}

async function useAtRandom({ project }, genreName, keys, seed) {
  const genre = genreNamed(project, genreName);
  const random = seededRandom(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  let server = await startWorkbench(project.folder, "--port", "0");
  const first = await visit(server.address);
  const tabs = [first, await openTab(first.page.context(), server.address)];
  const screenOf = async ({ page }) => (await page.waitForFunction(readScreen)).jsonValue();

  /** Every stored verdict by the name of its unit or box, as crops are named. */
  function stored() {
    const boxes = [...judgedRegions(project, genre).values()].flat();
    return new Map([
      ...[...standings(project, genre)].map(([unit, { verdict }]) => [String(unit), verdict]),
      ...boxes.map((box) => [`${box.page}-${boxName(box)}`, box.standing.verdict]),
    ]);
  }

  function differences({ unit, verdict, boxes, crops, isEditing }) {
    const verdicts = stored();
    const shown = [...crops, ...(unit ? [{ name: String(unit), verdict }] : [])];
    if (unit && !isEditing) {
      shown.push(...boxes.map((box) => ({ ...box, name: `${unit}-${box.name}` })));
      // A rejected box is not drawn.
      const undrawn = [...verdicts.keys()].filter(
        (name) => name.startsWith(`${unit}-`) && !shown.some((one) => one.name === name),
      );
      shown.push(...undrawn.map((name) => ({ name, verdict: "no" })));
    }
    const names = shown.map(({ name }) => name);
    return shown.filter(({ name, verdict }, at) => verdicts.get(name) !== verdict || names.indexOf(name) !== at);
  }

  const control = async ({ page }) =>
    pick(await page.locator(".verdict-bar button:enabled:not(:has-text('Partly')), .crops button").all());
  const slips = {
    click: async (tab) => (await control(tab))?.click(),
    "double click": async (tab) => {
      const button = await control(tab);
      if (button) await tab.doubleClick(button, () => screenOf(tab));
    },
    note: async (tab) => {
      if ((await tab.page.getByLabel("Note").count()) === 0) return;
      await tab.write("c", `note ${random()}`);
      await tab.press("Enter");
    },
    reload: (tab) => tab.page.reload(),
    restart: async (tab) => {
      await server.kill();
      await tab.press("n");
      server = await startWorkbench(project.folder);
    },
  };
  const steps = [
    ...keys,
    ...keys,
    "click",
    "click",
    "click",
    "double click",
    "double click",
    "double click",
    "note",
    "reload",
  ];
  const restartAt = Math.floor(random() * STEPS);
  const log = [];
  let tab = first;
  for (let number = 0; number < STEPS; number++) {
    if (random() < 0.25) tab = pick(tabs);
    const step = number % 30 === restartAt % 30 ? "restart" : pick(steps);
    log.push(`${tabs.indexOf(tab)}:${step}`);
    const message = `seed ${seed}, after ${log.join(" ")}`;
    const before = await screenOf(tab);
    const known = labelHistory(project, genre).map(({ key }) => key);
    await (slips[step]?.(tab) ?? tab.press(step));
    await screenOf(tab);
    await tab.saved();

    const inView = before.crops.filter(({ isInView }) => isInView).map(({ name }) => Number.parseInt(name, 10));
    const judged = labelHistory(project, genre).filter(
      ({ key, verdict }) => verdict !== "withdrawn" && !known.includes(key),
    );
    expect(
      judged.map(unitOf).filter((unit) => ![before.unit, ...inView].includes(unit)),
      message,
    ).toEqual([]);
    if (before.crops.length > 0 && !step.startsWith("Shift")) expect(judged.length, message).toBeLessThan(2);
    const meant = before.unit ? String(before.unit) : before.crops.find(({ isChosen }) => isChosen)?.name;
    const given = VERDICT_KEYS[step === "restart" ? "n" : step];
    if (meant && given) expect(judged.at(-1)?.verdict, message).toBe(given);
    if (meant && given === "yes") expect(stored().get(meant), message).toBe(given);
    for (const each of tabs) {
      await each.look();
      await soon(async () => differences(await screenOf(each)), message).toEqual([]);
    }
  }
  return labelHistory(project, genre);
}

test.each(SEEDS)(
  "two tabs that are used at random show the verdicts on books as they are stored (seed %i)",
  LIMITS,
  async (seed) => {
    const labels = await useAtRandom(await travelStudy(40), "travel", [..."ynuynszzjr", "Enter", "Escape"], seed);
    expect(labels.length).toBeGreaterThan(STEPS / 5);
  },
);

test.each(SEEDS)(
  "two tabs that are used at random show pages and boxes as they are stored (seed %i)",
  LIMITS,
  async (seed) => {
    const keys = [..."ynuszzjjbx", "Enter", "Enter", "Enter", "Escape", "ArrowRight", "Shift+ArrowDown", "Shift+N"];
    const labels = await useAtRandom(await verseStudy(), "verse", keys, seed);
    expect(labels.length).toBeGreaterThan(STEPS / 10);
  },
);
