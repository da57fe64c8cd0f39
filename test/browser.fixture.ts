import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import axe from "axe-core";
import Papa from "papaparse";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { ensureBrowser } from "../scripts/browser.js";
import { PROGRAM } from "./gleaner.fixture.ts";

const PATIENCE_MS = 60_000;

let browser = null;
afterAll(async () => (await browser)?.close());

/** Runs `gleaner review` until it is killed or the test ends. */
export async function startWorkbench(folder, ...flags) {
  const server = spawn(process.execPath, [PROGRAM, "--threads", "1", "review", folder, ...flags], { stdio: "pipe" });
  const ended = once(server, "close");
  const kill = () => server.kill("SIGKILL") && ended;
  onTestFinished(kill);
  let complaints = "";
  server.stderr.on("data", (text) => (complaints += text));
  const [printed] = await Promise.race([once(server.stdout, "data"), ended.then(() => expect.fail(complaints))]);
  return { address: String(printed).trim(), kill };
}

/** Waits until `read` gives what the matcher asks for. */
export const soon = (read, message) => expect.poll(read, { timeout: PATIENCE_MS, interval: 20, message });

/** A person at a browser of their own. The test fails if their page throws or asks any other site for anything. */
export async function visit(address, device = {}) {
  browser ??= chromium.launch({ executablePath: ensureBrowser() });
  const context = await (await browser).newContext({
    viewport: { width: 1280, height: 720 },
    reducedMotion: "reduce",
    ...device,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  context.on(
    "request",
    (request) => new URL(request.url()).origin === new URL(address).origin || faults.push(request.url()),
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return openTab(context, address);
}

export async function openTab(context, address) {
  const page = await context.newPage();
  await page.goto(address);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  /** Reaches a control by the Tab key alone. */
  const tabTo = async (role, name) => {
    const control = page.getByRole(role, { name }).first();
    await control.waitFor();
    for (let presses = 0; !(await control.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses, `Tab never reaches ${name}`).toBeLessThan(100);
      await press("Tab");
    }
  };
  return {
    page,
    press,
    tabTo,
    see: (text) => page.getByText(text).first().waitFor(),
    async use(role, name) {
      await tabTo(role, name);
      await press("Enter");
    },
    async fill(role, name, text) {
      await tabTo(role, name);
      await press("ControlOrMeta+a");
      await page.keyboard.insertText(text);
    },
    click: (name, role = "button") => page.getByRole(role, { name }).last().click(),
    /** Looks at the tab again, which makes it ask the server at once. */
    look: () => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true }))),
    /** Two clicks in one place, the second once `isReady` has seen the first take effect. */
    async doubleClick(control, isReady) {
      await control.hover();
      for (const clickCount of [1, 2]) {
        await page.mouse.down({ clickCount });
        await page.mouse.up({ clickCount });
        if (clickCount === 1) await isReady?.();
      }
    },
    async write(key, text) {
      await press(key, "ControlOrMeta+a");
      await page.keyboard.insertText(text);
    },
    async download(name) {
      await this.click("Download…");
      const [file] = await Promise.all([page.waitForEvent("download"), this.click(name)]);
      await press("Escape");
      return Papa.parse(readFileSync(await file.path(), "utf8"), { header: true, skipEmptyLines: true }).data;
    },
    open: (path) => page.goto(new URL(path, address).href),
    /** Waits until all that was done is on disk. */
    saved: () => page.getByText("All saved").waitFor(),
    /** Names the owner or, with `isOther`, someone else who reads in this tab. */
    async takeName(name, { isOther = false } = {}) {
      await this.tabTo("button", /^Keys/);
      await press("Shift+Tab", "Enter");
      if (isOther) await page.getByLabel("Whose name it is").selectOption("other");
      await this.fill("combobox", "Your name", name);
      await press("Enter");
      await page.locator("dialog").waitFor({ state: "detached" });
      await page.getByRole("button", { name, exact: true }).waitFor();
    },
    /** The id of the item under review, once it can be judged. */
    async shown() {
      await page.locator(".excerpts, .textless, .zoom[data-ready=true]").first().waitFor();
      return new URL(page.url()).searchParams.get("id");
    },
    async expectAccessible() {
      if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
      for (const [colorScheme, only] of [
        ["dark", { runOnly: "color-contrast" }],
        ["light", {}],
      ]) {
        await page.emulateMedia({ colorScheme });
        const { violations } = await page.evaluate(
          (options) => window.axe.run({ ...options, resultTypes: ["violations"] }),
          only,
        );
        const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
        expect(
          serious.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
        ).toEqual([]);
      }
    },
  };
}
