import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { writeBooks } from "../demo/books.ts";
import { writeNewspapers } from "../demo/newspaper.ts";
import { installedPath } from "../src/basics/installation.ts";
import { commandReference, examplesOf, leafCommands, pathOf } from "./command-reference.fixture.ts";
import { gleaner, scratchFolder, writeFiles } from "./gleaner.fixture.ts";

const PAGES = ["README.md", ...readdirSync("docs", { recursive: true }).map((name) => join("docs", name))].filter(
  (name) => name.endsWith(".md"),
);

const blocksOf = (page, language) =>
  [...readFileSync(page, "utf8").matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(
    ([, code]) => code,
  );

/** The words of each `gleaner …` line among a page's shell examples. */
const commandsOn = (page) =>
  blocksOf(page, "sh")
    .flatMap((code) => code.replaceAll("\\\n", " ").split("\n"))
    .filter((line) => line.startsWith("gleaner "))
    .map((line) =>
      line
        .replace(/\s+[#>|].*/, "")
        .match(/"[^"]*"|\S+/g)
        .slice(1)
        .map((word) => word.replaceAll('"', "")),
    );

test("the command reference is the program's", async () => {
  await expect(commandReference()).toMatchFileSnapshot("../docs/commands.md");
});

test("every command's help has an example of that command", () => {
  for (const command of leafCommands()) expect(examplesOf(command).join()).toContain(pathOf(command).join(" "));
});

test.each(PAGES)("%s names only commands, options and files that exist", (page) => {
  for (const words of commandsOn(page)) {
    const rest = words[0] === "-C" ? words.slice(2) : words;
    const command = leafCommands().find((known) => pathOf(known).every((name, at) => rest[at] === name));
    const known =
      command
        ?.createHelp()
        .visibleOptions(command)
        .flatMap(({ long, short }) => [long, short]) ?? [];
    const unknown = rest.filter(
      (word) => /^--?[a-z]/.test(word) && ![...known, "--json", "--threads", "--version", "--help"].includes(word),
    );
    expect(command || rest[0].startsWith("--") ? unknown : words).toEqual([]);
  }
  const links = [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, path]) => path);
  expect(links.filter((path) => !existsSync(join(dirname(page), path)))).toEqual([]);
});

test("a mistyped command or option gets a suggestion, and wrong usage exits with 2", () => {
  const folder = scratchFolder();
  expect(gleaner(folder, "rnak")).toMatchObject({ status: 2, stderr: expect.stringContaining("Did you mean rank?") });
  expect(gleaner(folder, "find", "x", "--exmaples")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--examples"),
  });
  expect(gleaner(folder, "status")).toMatchObject({ status: 1, stderr: expect.stringContaining("gleaner init") });
});

test("the study in the guide to finding books runs as written", () => {
  const folder = scratchFolder();
  writeBooks(folder);
  let place = folder;
  for (const words of commandsOn("docs/finding-books.md").filter(([command]) => command !== "review")) {
    expect({ words, ...gleaner(place, ...words) }).toMatchObject({ status: 0 });
    if (words[0] === "init") place = join(folder, words[1]);
  }
});

test("the library's examples type-check and run", async () => {
  const folder = scratchFolder({ "package.json": '{"type": "module"}' });
  writeBooks(folder, { count: 120 });
  await writeNewspapers(join(folder, "newspapers"), { pages: 2 });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(installedPath(), join(folder, "node_modules", "gleaner"), "junction");
  const examples = Object.fromEntries(blocksOf("docs/library.md", "ts").map((code, at) => [`example-${at}.ts`, code]));
  writeFiles(folder, examples);
  const run = (...args) => spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
  const flags = [
    "--strict",
    "--module",
    "nodenext",
    "--skipLibCheck",
    "--types",
    "node",
    "--typeRoots",
    installedPath("node_modules", "@types"),
  ];
  expect(run(installedPath("node_modules/typescript/bin/tsc"), ...flags, ...Object.keys(examples))).toMatchObject({
    status: 0,
    stdout: "",
  });
  for (const name of Object.keys(examples)) {
    expect(run(name.replace(".ts", ".js"))).toMatchObject({ status: 0, stdout: expect.stringMatching(/\w/) });
  }
});

test("the demo says that it is synthetic, finds books and poems, and ends in the workbench", async () => {
  const env = { ...process.env, GLEANER_DEMO: join(scratchFolder(), "demo") };
  const demo = spawn(process.execPath, ["--import", "tsx", "demo/run.ts"], {
    env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  onTestFinished(
    () => new Promise((resolve) => (demo.exitCode === null ? demo.on("close", resolve).kill() : resolve())),
  );
  const lines = [];
  for await (const line of createInterface(demo.stdout)) if (lines.push(line) && line.startsWith("http")) break;
  demo.stdout.resume();
  expect(lines.join("\n")).toMatch(/synthetic.*^1,book-\d+.*,yes,.*^http/ms);
  expect(await (await fetch(lines.at(-1))).text()).toContain("<title>Gleaner");
});
