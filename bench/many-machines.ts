// Times `poems` or `import` on one and on two one-core workers, checks the results against a local run, and measures
// how long the coordinator itself is busy, which bounds how many workers it can feed.
// Usage: npx tsx bench/many-machines.ts poems|import FOLDER... [--rounds N] [--port N]

import { deepStrictEqual } from "node:assert";
import { type ChildProcess, execFile, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs, promisify } from "node:util";
import { crc32 } from "node:zlib";
import { installedPath } from "../src/basics/installation.ts";
import { readCounts } from "../src/content/counts-cache.ts";
import { closing, initProject } from "../src/project/open.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "2" }, port: { type: "string", default: "16379" } },
});
const [command, ...sources] = positionals;
const url = `redis://127.0.0.1:${values.port}`;
const scratch = mkdtempSync(join(tmpdir(), "gleaner-bench-"));
const children: ChildProcess[] = [];
process.on("exit", () => {
  for (const child of children) child.kill();
  rmSync(scratch, { recursive: true, force: true });
});

async function start([program, ...args]: string[], ready: string): Promise<void> {
  const child = spawn(program, args, { cwd: scratch });
  children.push(child);
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => String(text).includes(ready) && child.emit("ready"));
  }
  const [status] = await Promise.race([once(child, "ready"), once(child, "exit")]);
  if (status !== undefined) throw new Error(`${program} did not start`);
}

function startWorker(core: number): Promise<void> {
  const pin = spawnSync("taskset", ["--version"]).status === 0 ? ["taskset", "-c", String(core)] : [];
  const worker = [process.execPath, installedPath("dist", "gleaner.js"), "worker", "--redis", url, "--threads", "1"];
  return start([...pin, ...worker], "is serving");
}

const REPORT_BUSY = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.error(performance.eventLoopUtilization().active))`;

/** One whole command, from the program's start to its end. */
async function run(...flags: string[]): Promise<{ result: unknown; seconds: number; busy: number }> {
  const folder = mkdtempSync(join(scratch, "project-"));
  await initProject(folder).close();
  const node = ["--import", REPORT_BUSY, installedPath("dist", "gleaner.js"), "-C", folder];
  const start = performance.now();
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [...node, command, ...sources, ...flags], {
    maxBuffer: 2 ** 30,
  });
  const timing = { seconds: (performance.now() - start) / 1000, busy: Number(stderr.trim().split("\n").at(-1)) / 1000 };
  if (command === "poems") return { ...timing, result: stdout };
  return closing(initProject(folder), (project) => {
    const items = project.database.all<{ key: number }>("SELECT key, id, digest, words, pages, language FROM items");
    return {
      ...timing,
      result: items.map((item) => ({ ...item, counts: crc32(readCounts(project, item.key) ?? "") })),
    };
  });
}

const server = execFileSync(process.execPath, [installedPath("scripts", "redis.js")], { encoding: "utf8" }).trim();
await start([server, "--bind", "127.0.0.1", "--port", values.port, "--save", ""], "Ready to accept");
const local = await run();
console.log(`local threads: ${local.seconds.toFixed(2)} s`);
const best: { seconds: number; busy: number }[] = [];
for (const core of [0, 1]) {
  await startWorker(core);
  const rounds = [];
  for (let round = 0; round < Number(values.rounds); round++) {
    const { result, ...timing } = await run("--redis", url);
    deepStrictEqual(result, local.result);
    rounds.push(timing);
  }
  best.push(rounds.sort((one, other) => one.seconds - other.seconds)[0]);
  const each = rounds.map(({ seconds }) => seconds.toFixed(2)).join(", ");
  console.log(`${core + 1} worker(s): ${each} s, the same results; coordinator busy ${best[core].busy.toFixed(2)} s`);
}
console.log(`speed-up ${(best[0].seconds / best[1].seconds).toFixed(2)}`);
console.log(`the coordinator can feed about ${Math.floor(best[0].seconds / best[0].busy)} worker threads`);
process.exit();
