import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { gleaner } from "../../../test/gleaner.fixture.ts";
import { travelStudy } from "../../../test/study.fixture.ts";
import { recall } from "../../evaluation/recall.ts";
import { addGenre, editGenre } from "../../labels/genres.ts";
import { drawSample } from "../../labels/samples.ts";
import { rank } from "../../ranking/rank.ts";
import { report } from "./report.ts";

const HOSTILE = `<script>alert("&")</script>`;

test("a whole study's report stands alone, and offers each plot and table as a file", async () => {
  const { project, folder, judge, truth } = await travelStudy(150);
  editGenre(project, "travel", { definition: HOSTILE });
  judge(drawSample(project, "travel", { size: 60, seed: 7 }));
  judge(await rank(project, "travel", { top: 8 }));
  judge((await recall(project, "travel", { size: 200 })).awaiting);
  const figures = join(folder, "figures");
  const flags = ["--model", "bayes", "--by", "century", "--figures", figures, "--seed", 3];
  const { document } = parseHTML(gleaner(project.folder, "report", "travel", ...flags).stdout);
  expect(document.querySelector("blockquote").textContent).toBe(HOSTILE);
  expect(document.querySelector("script, link, [src], [href]:not([href^='data:'])")).toBeNull();
  const found = [...truth.values()].filter((label) => label !== "no").length;
  const methods = document.querySelector("section:last-child").textContent;
  for (const said of [`found ${found} wanted`, "(seed 7)", "(seed 3)", "Gleaner 0", "arXiv"])
    expect(methods).toContain(said);
  const files = readdirSync(figures);
  expect(files.filter((name) => name.endsWith(".svg")).sort()).toEqual(
    ["discovery", "evaluation", "finds-per-decade", "learning-curve", "reliability", "telling-words"].map(
      (name) => `${name}.svg`,
    ),
  );
  for (const name of files) {
    const content = readFileSync(join(figures, name));
    expect(document.querySelector(`a[download="${name}"]`).href.split(",")[1]).toBe(content.toString("base64"));
    if (name.endsWith(".svg")) new SaxesParser({ xmlns: true }).write(content.toString()).close();
    expect(content.toString()).not.toMatch(/NaN|undefined/);
  }
  const evaluated = gleaner(
    project.folder,
    "evaluate",
    "travel",
    "--model",
    "bayes",
    "--by",
    "century",
    "--seed",
    3,
  ).rows;
  const saved = readFileSync(join(figures, "evaluation.csv"), "utf8").split("\n")[1].split(",");
  expect(Number(saved[5])).toBeCloseTo(evaluated[0].f1, 5);
});

test("a genre without labels gets a report that says what is missing", async () => {
  const { project } = await travelStudy(12);
  addGenre(project, HOSTILE);
  const { document } = parseHTML((await report(project, HOSTILE)).html);
  expect(document.querySelector("h1").textContent).toBe(HOSTILE);
  expect(document.querySelector("svg, script")).toBeNull();
  expect(document.body.textContent).toContain("Testing a model takes 5");
});

test("with the sources out of reach, the default model stands in for the paper's", async () => {
  const { project, folder, judge, books } = await travelStudy(48);
  judge(books);
  rmSync(join(folder, "books"), { recursive: true });
  const { html, files } = await report(project, "travel");
  expect(files["evaluation.csv"]).toContain("all,default,held-out");
  expect(html).toContain("gleaner relocate");
});
