// Walks the workbench where the tests do not: node --experimental-websocket --import tsx bench/browser-walks.ts firefox|proxy
// "firefox" needs firefox-esr. "proxy" needs nginx and openssl, and sends a guest through HTTPS on loopback.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";
import { writeBooks } from "../demo/books.ts";
import { writeNewspapers } from "../demo/newspaper.ts";
import { installedPath } from "../src/basics/installation.ts";
import { exportLabels } from "../src/labels/files/export-labels.ts";
import { importLabels } from "../src/labels/files/import-labels.ts";
import { addGenre } from "../src/labels/genres.ts";
import { inviteGuest } from "../src/labels/guests.ts";
import { initProject } from "../src/project/open.ts";
import { serveWorkbench } from "../src/server/serve.ts";
import { importCollection } from "../src/tasks/import-collection.ts";
import { openFirefox, type Tab } from "./firefox.ts";

const PATIENCE_MS = 30_000;

const folder = mkdtempSync(join(tmpdir(), "gleaner-bench-"));
const project = initProject(join(folder, "project"));
const output = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { encoding: "utf8", stdio: "pipe" }).trim();

async function fillProject(): Promise<void> {
  writeBooks(folder, { count: 30 });
  await writeNewspapers(join(folder, "papers"), { pages: 4 });
  await importCollection(project, [join(folder, "books")], { catalogues: [join(folder, "catalogue.csv")] });
  await importCollection(project, [join(folder, "papers", "images")]);
  addGenre(project, "travel", { preset: "travel-en" });
  addGenre(project, "verse", { preset: "verse" });
  await importLabels(project, "travel", join(folder, "examples.csv"));
}

/** Judges books and boxes, and returns the annotator's name that the verdicts got. */
async function walk(tab: Tab, address: string): Promise<string> {
  /** Waits for an element that holds `text`, and gives its middle. */
  async function find(selector: string, text = ""): Promise<[x: number, y: number]> {
    const expression = `[...document.querySelectorAll(${JSON.stringify(selector)})]
      .filter((element) => element.textContent.includes(${JSON.stringify(text)}))
      .map((element) => element.getBoundingClientRect())
      .map(({ x, y, width, height }) => [x + width / 2, y + height / 2])[0]`;
    for (const began = Date.now(); Date.now() - began < PATIENCE_MS; await setTimeout(50)) {
      const middle = await tab.evaluate(expression);
      if (middle) return middle as [number, number];
    }
    throw new Error(`No ${selector} came up with "${text}".`);
  }
  const parameter = (name: string): Promise<unknown> => tab.evaluate(`new URL(location).searchParams.get("${name}")`);
  const reload = async (): Promise<unknown> => tab.goto(String(await tab.evaluate("location.href")));

  await tab.goto(address);
  await find(".excerpts");
  const id = await parameter("id");
  for (const key of "csea") await tab.press(key);
  await reload();
  await find(".excerpts");
  await tab.doubleClick(...(await find(".verdict-bar button", "Yes")));
  await find(".last-action", "Yes, saved");
  await tab.press("z");
  await find(".excerpts");
  await tab.press("n");
  await find(".last-action", "No, saved");
  const onBooks = exportLabels(project, "travel").filter(({ origin }) => origin !== "import");
  assert.deepEqual(
    onBooks.map((row) => [row.id, row.label, row.note]),
    [
      [id, "yes", "sea"],
      [id, "withdrawn", ""],
      [id, "no", "sea"],
    ],
  );
  await tab.press("3");
  await find(".chart svg");

  await tab.goto(new URL("/review?genre=verse", address).href);
  await find('.crops [aria-current="true"] img');
  await tab.press("Enter");
  await find(".zoom[data-ready=true]");
  await tab.dragDown(...(await find('[data-grip="se"]')), 30);
  await find(".last-action", "Box moved, saved");
  const [{ x, y, w, h }] = exportLabels(project, "verse");
  await reload();
  await find(`[aria-label="Box at ${x}, ${y}, ${w} by ${h}"]`);
  return String(onBooks[0].annotator);
}

async function inFirefox(): Promise<void> {
  const workbench = await serveWorkbench(project, { port: 0 });
  const firefox = await openFirefox(join(folder, "profile"));
  try {
    await walk(firefox, workbench.address);
    console.log(`${output("firefox-esr", "--version")}: all as it should be.`);
  } finally {
    await Promise.all([firefox.close(), workbench.close()]);
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function behindProxy(): Promise<void> {
  const origin = `https://localhost:${await freePort()}`;
  const workbench = await serveWorkbench(project, { port: 0, share: origin });
  const [key, certificate, settings] = ["key.pem", "certificate.pem", "nginx.conf"].map((name) => join(folder, name));
  output(
    "openssl",
    "req",
    "-x509",
    "-newkey",
    "rsa:2048",
    "-nodes",
    "-subj",
    "/CN=localhost",
    "-keyout",
    key,
    "-out",
    certificate,
  );
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (use) => `${use}_temp_path ${join(folder, use)};`,
  );
  writeFileSync(
    settings,
    `daemon off; master_process off; pid ${join(folder, "nginx.pid")}; error_log stderr; events {}
     http { access_log off; ${temporary.join(" ")}
       server { listen 127.0.0.1:${new URL(origin).port} ssl; ssl_certificate ${certificate}; ssl_certificate_key ${key};
         location / { proxy_pass ${new URL(workbench.address).origin}; } } }`,
  );
  const proxy = spawn("nginx", ["-c", settings], { stdio: "inherit" });
  const browser = await chromium.launch({
    executablePath: output(process.execPath, installedPath("scripts", "browser.js")),
  });
  try {
    // The certificate is the one made above, which nobody has signed.
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ignoreHTTPSErrors: true });
    const tab: Tab = {
      goto: (address) => page.goto(address),
      evaluate: (expression) => page.evaluate(expression),
      press: (key) => page.keyboard.press(key),
      doubleClick: (x, y) => page.mouse.dblclick(x, y, { delay: 60 }),
      async dragDown(x, y, by) {
        await page.mouse.move(x, y);
        await page.mouse.down();
        await page.mouse.move(x, y + by, { steps: 2 });
        await page.mouse.up();
      },
    };
    assert.equal(await walk(tab, `${workbench.sharedAt[0]}/?key=${inviteGuest(project, "Reader B")}`), "Reader B");
    await page.keyboard.press("3");
    await page.getByRole("button", { name: "Download…" }).click();
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: /^Labels/ }).click(),
    ]);
    assert.match(readFileSync(await file.path(), "utf8"), /Reader B/);
    console.log(`A guest at ${origin}: all as it should be.`);
  } finally {
    proxy.kill();
    await Promise.all([browser.close(), workbench.close()]);
  }
}

try {
  const chosen = { firefox: inFirefox, proxy: behindProxy }[process.argv[2]];
  assert(chosen, "Say firefox or proxy.");
  await fillProject();
  await chosen();
} finally {
  await project.close();
  rmSync(folder, { recursive: true, force: true });
}
