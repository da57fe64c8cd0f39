import { readFileSync } from "node:fs";
import sharp from "sharp";
import { expect, test } from "vitest";
import { writeNewspapers } from "../../../demo/newspaper.ts";
import { scratchFolder } from "../../../test/gleaner.fixture.ts";
import { overlap } from "../../image/boxes.ts";
import { cropsOf } from "../../image/decode.ts";
import { BUSY, DROPPED, library, manifest3, status } from "../../import/remote/library.fixture.ts";
import { findPoems } from "../../tasks/poems/find-poems.ts";
import { openWebScan } from "./web-scan.ts";

test("poems reads a manifest's scans at the size it needs, and gives boxes in the full image's pixels", async () => {
  const [page] = await writeNewspapers(scratchFolder(), { pages: 1 });
  const scan = readFileSync(page.path);
  const small = await sharp(scan).metadata();
  const full = { width: small.width * 4, height: small.height * 4 };
  const other = await library(() => scan);
  const site = await library(({ origin, pathname, href }) => {
    const [, width] = /^\/sized\/full\/(\d+),\/0\/default.jpg$/.exec(pathname) ?? [];
    if (width) return sharp(scan).resize(Number(width)).toBuffer();
    if (pathname === "/static.jpg") return scan;
    if (pathname.startsWith("/fixed/")) return status(400);
    const service = (name) => [{ id: `${origin}/${name}`, type: "ImageService3" }];
    return manifest3(href, "The Herald", [
      {
        image: { id: `${origin}/sized/full/200,/0/default.jpg`, width: 200, height: 300, service: service("sized") },
        canvas: full,
      },
      { image: { id: `${origin}/static.jpg`, width: small.width, height: small.height, service: service("fixed") } },
      { image: { id: `${other.origin}/scan.jpg` } },
      { image: { id: page.path } },
    ]);
  });
  site.trouble(/sized/, BUSY, DROPPED);
  const notices = [];
  const { rows } = await findPoems(
    [`${site.origin}/herald/manifest`],
    { threads: 1 },
    { onNotice: (notice) => notices.push(notice) },
  );
  const bestOverlap = (number, scale) => {
    const { x, y, w, h } = page.poems[0];
    const poem = { x: x * scale, y: y * scale, w: w * scale, h: h * scale };
    return Math.max(
      ...rows.filter((row) => row.page === number && row.poem === "yes").map((row) => overlap(poem, row)),
    );
  };
  expect(Math.min(bestOverlap(1, 4), bestOverlap(2, 1))).toBeGreaterThan(0.7);
  expect(site.paths().filter((path) => /sized.full.(max|full)/.test(path))).toEqual([]);
  expect(rows.filter((row) => row.page > 2)).toEqual([]);
  expect(notices).toEqual([expect.stringMatching(/page 3.*private address/), expect.stringMatching(/page 4/)]);
  expect(other.requests).toEqual([]);
});

test.for([true, false])("a crop is right whether or not the server cuts regions (%s)", async (cuts) => {
  const [width, height] = [400, 200];
  const half = { create: { width: 200, height, channels: 3, background: "black" } };
  const white = sharp({ create: { ...half.create, width, background: "white" } });
  const scan = await white
    .composite([{ input: half, left: 200, top: 0 }])
    .png()
    .toBuffer();
  const region = "/scan/pct:75,25,20,50/max/0/default.jpg";
  const cut = () => sharp(scan).extract({ left: 300, top: 50, width: 80, height: 100 }).toBuffer();
  const site = await library(({ pathname }) => (cuts && pathname === region ? cut() : scan));
  const canvas = { id: "canvas", width, height, imageService: `${site.origin}/scan`, imageApi: 3 };
  const access = { cache: scratchFolder(), privateHosts: [`127.0.0.1:${site.port}`] };
  const raster = await openWebScan({ location: `${site.origin}/scan.png`, width, height, canvas }, access);
  const [crop] = await cropsOf(raster, [{ x: 300, y: 50, w: 80, h: 100 }]);
  expect(await sharp(crop).metadata()).toMatchObject({ width: 80, height: 100 });
  expect((await sharp(crop).stats()).channels[0].max).toBeLessThan(10);
  expect(site.paths()).toEqual(cuts ? [region] : [region, "/scan/full/max/0/default.jpg"]);
});
