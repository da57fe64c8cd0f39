// Finds a Chromium, Chrome or Edge for the browser tests, installs one if there is none, and prints its path.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { findOrInstall, installDebian, ownFolder, runs, succeeds } from "./install.js";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];
const ON_MACOS = ["Google Chrome", "Chromium", "Microsoft Edge"];
const ON_WINDOWS = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"];

const within = (folders, names) => names.flatMap((name) => folders.filter(Boolean).map((folder) => join(folder, name)));

// Ubuntu's package is only a script that asks for a snap.
const starts = (path) => process.platform !== "linux" || runs(path);

function findBrowser() {
  const { GLEANER_BROWSER, PATH = "", PROGRAMFILES, LOCALAPPDATA, "PROGRAMFILES(X86)": PROGRAMFILES_32 } = process.env;
  if (GLEANER_BROWSER) return GLEANER_BROWSER;
  return [
    chromium.executablePath(),
    ...within(PATH.split(delimiter), COMMANDS),
    join(ownFolder("chromium"), "start"),
    ...ON_MACOS.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
    ...within([PROGRAMFILES, PROGRAMFILES_32, LOCALAPPDATA], ON_WINDOWS),
  ].find((path) => existsSync(path) && starts(path));
}

export function ensureBrowser() {
  const playwright = dirname(createRequire(import.meta.url).resolve("playwright-core/package.json"));
  const path = findOrInstall(findBrowser, [
    () => installDebian("chromium", "usr/lib/chromium/chromium"),
    () => succeeds(process.execPath, join(playwright, "cli.js"), "install", "chromium", "--no-shell"),
  ]);
  if (!path)
    throw new Error("The tests need Chromium, Chrome or Edge. Install one, or give its path in GLEANER_BROWSER.");
  return path;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(ensureBrowser());
