import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished } from "vitest";
import { PROGRAM, scratchFolder } from "../../../test/gleaner.fixture.ts";
import { installedPath } from "../../basics/installation.ts";

export const PASSWORD = "hush-hush";
const SERVER = execFileSync(process.execPath, [installedPath("scripts", "redis.js")], { encoding: "utf8" }).trim();

export const eventually = (look) => expect.poll(look, { timeout: 60_000, interval: 10 });

/** A process that is killed when the test ends, if not before. */
export function started(program, args, options = {}) {
  const child = spawn(program, args.map(String), options);
  const running = {
    ...{ stdout: "", stderr: "", pid: child.pid },
    status: once(child, "close").then(([status]) => status),
    kill(signal = "SIGKILL") {
      child.kill(signal);
      return running.status;
    },
  };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      running[stream] += text;
    });
  }
  onTestFinished(() => running.kill());
  return running;
}

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** A real server on a free loopback port. It keeps nothing on disk, so a restart empties it. */
export async function cluster(folder = scratchFolder()) {
  const port = await freePort();
  const url = `redis://:${PASSWORD}@127.0.0.1:${port}`;
  const gleaner = (args, program = PROGRAM) =>
    started(process.execPath, [program, ...args], { cwd: folder, env: { ...process.env, TMPDIR: temporary } });
  const temporary = scratchFolder();
  const startServer = async () => {
    const server = started(SERVER, ["--bind", "127.0.0.1", "--port", port, "--requirepass", PASSWORD, "--save", ""], {
      cwd: temporary,
    });
    await eventually(() => server.stdout).toContain("Ready to accept");
    return server;
  };
  const startWorker = async (program) => {
    const worker = gleaner(["worker", "--redis", url, "--threads", 1], program);
    await eventually(() => worker.stderr).toContain("is serving");
    return worker;
  };
  return { url, port, temporary, gleaner, startServer, startWorker, server: await startServer() };
}
