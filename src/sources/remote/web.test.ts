import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../../test/gleaner.fixture.ts";
import { BUSY, library, status, TOO_MANY } from "../../import/remote/library.fixture.ts";
import { keepReply, keptReply } from "./download-cache.ts";
import { rateLimitOf } from "./limits.ts";
import { takeTurn } from "./pace.ts";
import { isPrivateAddress } from "./private-address.ts";
import { Web } from "./web.ts";

function webFor(site, cache = scratchFolder(), rate = undefined) {
  const web = new Web({ cache, privateHosts: site ? [`127.0.0.1:${site.port}`] : [], rate });
  onTestFinished(() => web.close());
  return Object.assign(web, { text: (path) => web.read(site.origin + path, ({ bytes }) => String(bytes)) });
}

test("only ordinary internet addresses count as public", () => {
  const inside =
    "127.0.0.1 10.1.2.3 172.31.0.1 192.168.0.9 169.254.7.7 100.64.0.1 0.0.0.0 224.0.0.1 :: ::1 fe80::1 fd00::1 ::7f00:1 2002:7f00:1::";
  expect(inside.split(" ").filter((ip) => !isPrivateAddress(ip))).toEqual([]);
  expect(["140.147.0.1", "172.32.0.1", "2606:4700::1"].filter(isPrivateAddress)).toEqual([]);
  fc.assert(
    fc.property(
      fc.ipV4(),
      fc.constantFrom("::ffff:", "64:ff9b::"),
      (ip, prefix) => isPrivateAddress(prefix + ip) === isPrivateAddress(ip),
    ),
  );
});

test("a private server is refused under every spelling of its address", async () => {
  const [site, web] = [await library(() => "inside"), webFor()];
  for (const host of ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"]) {
    await expect(web.read(`http://${host}:${site.port}/`, String)).rejects.toThrow("private address");
  }
  expect(site.requests).toEqual([]);
});

test("all users of one cache share a host's rate", async () => {
  const [site, cache] = [await library(() => "page"), scratchFolder()];
  const webs = [webFor(site, cache, 120), webFor(site, cache, 120)];
  const start = Date.now();
  await Promise.all([0, 1, 2, 3, 4].map((page) => webs[page % 2].text(`/${page}`)));
  expect(site.requests.map(({ time }, at) => time - start >= 1000 * Math.floor(at / 2))).toEqual(Array(5).fill(true));
});

test("loc.gov never gets over 20 JSON requests in a minute or 10 in ten seconds, whatever rate is set", () => {
  const { cache } = webFor();
  const limit = rateLimitOf(new URL("https://www.loc.gov/item/1/?fo=json"), { privateHosts: [], rate: 1000 });
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const times = [];
  while (times.length < 60) {
    const wait = takeTurn(cache, "www.loc.gov", limit);
    if (wait === 0) times.push(Date.now());
    vi.setSystemTime(Date.now() + wait);
  }
  const shortestSpan = (count) => Math.min(...times.slice(count).map((time, at) => time - times[at]));
  expect(shortestSpan(20)).toBeGreaterThan(60_000);
  expect(shortestSpan(10)).toBeGreaterThan(10_000);
});

test("Retry-After is kept, and a long one stops all requests to that host", async () => {
  const site = await library(() => "page");
  const web = webFor(site);
  site.trouble(/soon/, status(503, { "retry-after": "1" }));
  expect(await web.text("/soon")).toBe("page");
  expect(site.requests[1].time - site.requests[0].time).toBeGreaterThanOrEqual(1000);
  site.trouble(/late/, status(429, { "retry-after": new Date(Date.now() + 3_600_000).toUTCString() }));
  for (const path of ["/late", "/other"]) await expect(web.text(path)).rejects.toThrow(/pause of 6[01] minutes/);
  expect(site.paths()).toEqual(["/soon", "/soon", "/late"]);
});

test("a host that stays down is soon left alone, and a circle of redirects ends", async () => {
  const site = await library(({ pathname }) => (pathname === "/round" ? status(302, { location: "/round" }) : "page"));
  const web = webFor(site);
  await web.text("/0");
  site.trouble(/\d/, ...Array(99).fill(BUSY));
  await expect(web.text("/round")).rejects.toThrow("Redirected");
  for (const page of [1, 2, 3, 4]) await expect(web.text(`/${page}`)).rejects.toThrow("503");
  await expect(web.text("/5")).rejects.toThrow("seems to be down");
  expect(site.paths()).not.toContain("/5");
});

test("a host that never answered gets one try for each address, and then none", async () => {
  const site = await library(() => BUSY);
  const web = webFor(site);
  for (let page = 0; page < 30; page++)
    await expect(web.text(`/${page}`)).rejects.toThrow(page < 24 ? "503" : "seems to be down");
  expect(site.requests).toHaveLength(4 * 6 + 20);
});

test("a block by loc.gov is waited out for five minutes, and the user is told", async () => {
  const site = await library(() => status(429));
  site.trouble(/json/, TOO_MANY, TOO_MANY);
  const stop = new AbortController();
  const web = new Web(webFor(site).access, { signal: stop.signal, onNotice: (notice) => stop.abort(notice) });
  onTestFinished(() => web.close());
  await expect(web.read(`${site.origin}/item/1/?fo=json`, String)).rejects.toThrow();
  expect([stop.signal.reason, site.requests.length]).toEqual([expect.stringContaining("left alone for 5 minutes"), 3]);
});

test("the oldest replies make room for new ones", () => {
  const { cache } = webFor();
  for (const address of "abcdef") keepReply(cache, address, { address, bytes: Buffer.alloc(300_000) }, 1_100_000);
  expect([..."abcdef"].filter((address) => keptReply(cache, address, 0))).toEqual([..."def"]);
});
