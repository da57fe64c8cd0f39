import { statSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { gleaner, scratchFolder, scratchProject } from "../../test/gleaner.fixture.ts";
import { travelStudy } from "../../test/study.fixture.ts";
import { exportLabels } from "../labels/files/export-labels.ts";
import { addLabel } from "../labels/record.ts";
import { drawSample } from "../labels/samples.ts";
import { serveWorkbench } from "./serve.ts";

async function serve(project, options = {}, task = {}) {
  const running = await serveWorkbench(project, { port: 0, threads: 1, ...options }, task);
  onTestFinished(running.close);
  const { port, searchParams } = new URL(running.address);
  // fetch would neither send another Host nor leave ".." in a path.
  const ask = (path, { secret = searchParams.get("key"), json, method = json ? "POST" : "GET", ...headers } = {}) =>
    new Promise((resolve, reject) => {
      const all = { Authorization: `Bearer ${secret}`, "Content-Type": "application/json", ...headers };
      request({ host: "127.0.0.1", port, path, method, headers: all, agent: false }, async (reply) => {
        const text = Buffer.concat(await reply.toArray()).toString();
        const isJson = reply.headers["content-type"]?.includes("json");
        resolve({ status: reply.statusCode, headers: reply.headers, body: isJson ? JSON.parse(text) : text });
      })
        .on("error", reject)
        .end(typeof json === "string" ? json : JSON.stringify(json));
    });
  const statusOf = async (...args) => (await ask(...args)).status;
  const judge = (verdicts, options) =>
    ask("/api/verdicts?genre=travel", { json: { project: project.identity, verdicts }, ...options });
  return { ...running, port, ask, statusOf, judge };
}

test("only the secret, at the printed address and from its own pages, opens the project", async () => {
  const project = scratchProject();
  const { ask, statusOf, port, address, sharedAt } = await serve(project);
  expect([new URL(address).hostname, sharedAt]).toEqual(["127.0.0.1", []]);
  expect(await statusOf("/api/session")).toBe(200);
  expect(await statusOf("/api/session", { Host: `localhost:${port}`, Origin: `http://localhost:${port}` })).toBe(200);
  for (const secret of ["", "wrong"]) expect(await statusOf("/api/session", { secret })).toBe(401);
  for (const Host of [`example.test:${port}`, `localhost.example.test:${port}`, `192.0.2.1:${port}`]) {
    expect(await statusOf("/api/session", { Host })).toBe(403);
  }
  for (const Origin of ["http://example.test", "null", "http://127.0.0.1:1"])
    expect(await statusOf("/api/session", { Origin })).toBe(403);
  for (const path of [
    "/gleaner.sqlite",
    "/assets/../../gleaner.js",
    "/assets/..%2f..%2fgleaner.js",
    "/downloads/..%2fgleaner.sqlite",
  ]) {
    expect(await statusOf(path)).toBe(404);
  }
  expect(await statusOf(`/api/book?item=${encodeURIComponent(join(project.folder, "gleaner.sqlite"))}`)).toBe(400);
  expect(await statusOf("/api/guests", { json: { annotator: "Reader B" } })).toBe(409);
  const { headers } = await ask("/review");
  expect([headers["content-security-policy"], headers["referrer-policy"]]).toEqual([
    expect.stringContaining("default-src 'self'"),
    "no-referrer",
  ]);
  if (process.platform !== "win32")
    expect(statSync(join(project.cacheFolder, "workbench-address")).mode & 0o077).toBe(0);

  const keyOf = (running) => new URL(running.address).searchParams.get("key");
  expect(keyOf(await serve(project))).toBe(keyOf({ address }));
  expect(keyOf(await serve(project, { newSecret: true }))).not.toBe(keyOf({ address }));
  await expect(serveWorkbench(project, { port: Number(port) })).rejects.toThrow("Choose another with --port");
});

test("a guest judges under their own name, cannot reach the disk, and is shut out when revoked", async () => {
  const { project, books } = await travelStudy(60);
  const { ask, statusOf, judge } = await serve(project, { share: "https://reading-room.test" });
  const [link] = (await ask("/api/guests", { json: { annotator: "Reader B" } })).body.links;
  const guest = { secret: new URL(link).searchParams.get("key"), Host: new URL(link).host };
  expect(guest.Host).toBe("reading-room.test");
  expect(JSON.stringify(project.database.all("SELECT * FROM guests"))).not.toContain(guest.secret);
  await judge([{ token: "1", id: books[0].id, verdict: "no", annotator: "Reader A" }], {
    ...guest,
    "Gleaner-Annotator": "Reader A",
  });
  expect(exportLabels(project, "travel").at(-1).annotator).toBe("Reader B");
  for (const path of ["/api/folder", "/api/guests", "/api/sources", "/api/removed", "/api/sharing"])
    expect(await statusOf(path, guest)).toBe(403);
  for (const path of [
    "import",
    "label-file",
    "genres",
    "guests",
    "sample",
    "recall",
    "sharing",
    "renamings",
    "restored-items",
  ]) {
    expect(await statusOf(`/api/${path}?genre=travel`, { ...guest, json: {} })).toBe(403);
  }
  await ask("/api/guests?annotator=Reader+B", { method: "DELETE" });
  expect(await statusOf("/api/session", guest)).toBe(401);
});

test("verdicts are stored whole and once, and bad ones are refused with a reason", async () => {
  const { project, books } = await travelStudy(60);
  const { ask, statusOf, judge } = await serve(project);
  const verdicts = books.slice(0, 20).map(({ id }) => ({ token: id, id, verdict: "no" }));
  const replies = await Promise.all(
    [...verdicts, ...verdicts].map((verdict) =>
      judge([verdict], { "Gleaner-Annotator": encodeURIComponent(`Léser ${verdict.id}`) }),
    ),
  );
  expect(replies.map(({ status }) => status)).toEqual(Array(40).fill(200));
  expect(
    exportLabels(project, "travel")
      .slice(3)
      .every(({ id, annotator }) => annotator === `Léser ${id}`),
  ).toBe(true);

  const good = { token: "new", id: books[30].id, verdict: "yes" };
  expect((await judge([good, { token: "bad", id: "nowhere", verdict: "no" }])).body.message).toMatch(
    /No item has the id/,
  );
  expect((await judge([{ ...good, verdict: "perhaps" }])).body.message).toMatch(/verdicts\[0\]\.verdict/);
  expect(await statusOf("/api/verdicts?genre=travel", { json: "{" })).toBe(400);
  expect(await statusOf("/api/verdicts?genre=travel", { json: "{}", "Content-Length": 3e6 })).toBe(413);
  expect(await statusOf("/api/verdicts?genre=travel", { json: { project: "another", verdicts: [good] } })).toBe(503);
  expect(exportLabels(project, "travel")).toHaveLength(23);

  const { entries } = (await ask("/api/queue?genre=travel", { json: { queue: "model", count: 10, fresh: true } })).body;
  expect(entries.map(({ id }) => id)).toEqual(
    gleaner(project.folder, "rank", "travel", "--top", 10).rows.map(({ id }) => id),
  );

  const { link } = (await ask("/api/download?genre=travel", { json: { what: "csv" } })).body;
  expect([await statusOf(link, { secret: "" }), await statusOf(link, { secret: "" })]).toEqual([200, 404]);
});

test("what must be judged blind comes without the model's view or another's verdict", async () => {
  const { project } = await travelStudy(60);
  const [drawn] = drawSample(project, "travel", { size: 1 });
  const { ask } = await serve(project);
  const queue = async (name) =>
    (await ask("/api/queue?genre=travel", { json: { queue: name, count: 100 } })).body.entries;
  const candidates = await queue("model");
  expect(candidates.map(({ id }) => id)).not.toContain(drawn.id);
  const { id } = candidates[0];
  addLabel(project, "travel", { id, verdict: "yes", annotator: "Reader B", note: "a voyage" });
  const seen = async (query) => ({
    ...(await ask(`/api/details?genre=travel&${query}`)).body,
    ...(await ask(`/api/preview?genre=travel&${query}`)).body,
  });
  expect(await seen(`id=${id}`)).toMatchObject({ blind: false, weighed: true, verdict: "yes" });
  for (const query of [`id=${drawn.id}`, `id=${id}&queue=second`]) {
    const blind = await seen(query);
    expect(blind).toMatchObject({ blind: true, weighed: false, strip: [], history: [], standing: [] });
    expect(blind.verdict).toBeUndefined();
  }
  expect(JSON.stringify([await queue("sample"), await queue("second")])).not.toMatch(/score|rank|stratum/);
});

test("closing in the middle of a retraining leaves the process alive and the verdict stored", async () => {
  const { project, books } = await travelStudy(60);
  const { judge, close } = await serve(project);
  await judge([{ token: "1", id: books[0].id, verdict: "no" }]);
  await close();
  expect(exportLabels(project, "travel").at(-1)).toMatchObject({ id: books[0].id, label: "no" });
});

test("a path may start from the home folder, and an aborted task stops the server", async () => {
  const stop = new AbortController();
  const home = scratchFolder({ "books/one.txt": "" });
  for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home);
  onTestFinished(() => vi.unstubAllEnvs());
  const { ask } = await serve(scratchProject(), {}, { signal: stop.signal });
  expect((await ask("/api/folder?path=~/books")).body.entries).toMatchObject([{ name: "one.txt" }]);
  stop.abort();
  await expect(ask("/api/session")).rejects.toThrow("ECONNREFUSED");
});

test("the command names what is wrong before it starts", () => {
  const folder = scratchFolder();
  expect(gleaner(folder, "review").stderr).toMatch(/no project here/);
  gleaner(folder, "init", ".");
  expect(gleaner(folder, "review", "travle").stderr).toMatch(/no genre "travle"/);
  expect(gleaner(folder, "review", "--port", 99_999).stderr).toMatch(/from 0 to 65535/);
  expect(gleaner(folder, "review", "--by", "centruy")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("century"),
  });
});
