import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { gleaner, scratchFolder } from "../../../test/gleaner.fixture.ts";
import { AIDA_SETTINGS } from "../../image/aida/model.ts";
import { seededRandom } from "../../learners/random.ts";
import runTrial from "./aida-trial.job.ts";
import { pearson } from "./studies.ts";

function snippet(ragged, random) {
  const width = 180;
  const height = 280;
  const pixels = new Uint8Array(width * height).fill(230);
  for (let top = 4; top < height - 16; top += 16) {
    const [start, end] = ragged ? [25, 100 + 60 * random()] : [4, random() < 0.2 ? 150 : 176];
    for (let y = top; y < top + 7; y++) pixels.fill(30, y * width + start, y * width + Math.round(end));
  }
  return sharp(pixels, { raw: { width, height, channels: 1 } })
    .png()
    .toBuffer();
}

async function labelledFolder(count) {
  const random = seededRandom(1);
  const files = {};
  const rows = ["id,label,page,look_alike"];
  for (let at = 0; at < count; at++) {
    files[`snippets/s${at}.png`] = await snippet(at % 3 === 0, random);
    rows.push(`s${at},${at % 3 === 0 ? "yes" : "no"},page-${at >> 1},${at === 1 ? "yes" : ""}`);
  }
  return scratchFolder({ ...files, "labels.csv": rows.join("\n") });
}

test("Pearson's r agrees with a worked example", () => {
  expect(pearson([1, 2, 3, 4, 5], [2, 4, 5, 4, 5])).toBeCloseTo(6 / Math.sqrt(60), 12);
});

test("one command gives the three studies' tables and plots", async () => {
  const folder = await labelledFolder(24);
  const grid = ["--hidden", "2,4", "--rate", "0.02,0.5", "--momentum", "0.5"];
  const { rows, stderr } = gleaner(folder, "aida", "studies", "snippets", "--examples", "labels.csv", ...grid);
  const row = (setting) => rows.find((each) => each.setting === setting);
  expect(stderr).not.toMatch(/Nothing says which page/);
  expect(["correlation", "network", "fusion"].map((name) => rows.filter(({ study }) => study === name).length)).toEqual(
    [18, 4, 6],
  );
  expect(+row("left margin 3×3").correlation).toBeGreaterThan(0.9);
  expect(+row("all blurs fused in one point").f1).toBe(1);
  expect(+row("hidden 4, rate 0.02, momentum 0.5").epochs).toBeGreaterThan(
    +row("hidden 4, rate 0.5, momentum 0.5").epochs,
  );
  const out = join(folder, "aida-studies");
  expect(readFileSync(join(out, "fusion.csv"), "utf8")).toMatch(/look_alike_errors\r?\n.*,0\r?\n/);
  expect(readdirSync(out).filter((name) => name.endsWith(".svg"))).toHaveLength(6);
  expect(readFileSync(join(out, "correlation.csv"), "utf8").trim().split("\n")).toHaveLength(19);
});

test("too few pages for ten folds are refused", async () => {
  const { status, stderr } = gleaner(
    await labelledFolder(12),
    "aida",
    "studies",
    "snippets",
    "--examples",
    "labels.csv",
  );
  expect([status, stderr]).toEqual([1, expect.stringMatching(/Ten folds.*There are 6/)]);
});

test("copies of a page's snippets do not narrow the interval", () => {
  const widthWith = (copies) => {
    const snippets = Array.from({ length: 20 * copies }, (_, at) => ({
      wanted: at % 2 === 0,
      features: Array(18).fill(at % 2),
      group: at % 20,
      lookAlike: false,
    }));
    const { f1_low, f1_high } = runTrial({ ...AIDA_SETTINGS, snippets, points: [[0]], seed: 1 });
    return f1_high - f1_low;
  };
  expect(widthWith(4)).toBeCloseTo(widthWith(1), 10);
});

test("a page's snippets stay together, so that likeness within a page earns nothing", () => {
  const random = seededRandom(3);
  const pages = Array.from({ length: 20 }, (_, at) => ({
    wanted: at % 2 === 0,
    features: Array.from({ length: 18 }, random),
  }));
  const accuracyWith = (groupOf) => {
    const snippets = [0, 1, 2, 3].flatMap((copy) =>
      pages.map((page, at) => ({ ...page, group: groupOf(at, copy), lookAlike: false })),
    );
    return runTrial({ ...AIDA_SETTINGS, snippets, points: [[0, 1, 2]], seed: 1 }).accuracy;
  };
  expect(accuracyWith((page, copy) => `${page} ${copy}`)).toBeGreaterThan(0.95);
  expect(accuracyWith((page) => page)).toBeLessThan(0.75);
});
