import type { GreyImage } from "../grey-image.ts";
import { bytesAt, type Plane, passes, planeOf, reserve } from "./plane.ts";
import { clamp } from "./series.ts";

const TILE = 16;
/** Marks fainter than this share of the print nearby are grain or bleed-through. */
const FAINT = 0.22;
/** Blank paper is not stretched until its grain looks like print. */
const LEAST_LOCAL_CONTRAST = 0.6;
const LEAST_CONTRAST = 24;

/** How much ink lies on each pixel, judged against the paper around it, so that shadows and film borders are blank. */
export function inkOf(image: GreyImage): Plane {
  const plane = planeOf(image);
  const across = plane.stride / TILE;
  const count = across * Math.ceil(plane.height / TILE);
  const light = reserve(count);
  const dark = reserve(count);
  passes().tileExtremes(plane.address, plane.stride, plane.height, light, dark);
  const lightest = bytesAt(light, count);
  const darkest = bytesAt(dark, count);

  const paper = spread(spread(lightest, across, 1), across, -1);
  const ranges = lightest.map((grey, tile) => grey - darkest[tile]);
  const usual = usualContrast(ranges);
  const nearby = spread(ranges, across, 1);
  const least = Math.max(LEAST_CONTRAST, LEAST_LOCAL_CONTRAST * usual);
  const most = Math.max(least, 1.15 * usual);
  const papers = lightest;
  const gains = darkest;
  for (let tile = 0; tile < count; tile++) {
    const contrast = clamp(nearby[tile], least, most);
    papers[tile] = Math.max(0, paper[tile] - FAINT * contrast);
    gains[tile] = Math.min(255, (16 * 255) / ((0.9 - FAINT) * contrast));
  }
  passes().greyToInk(plane.address, plane.stride, plane.height, light, dark);
  return plane;
}

/** The median range of grey among the tiles that hold print. */
function usualContrast(ranges: Uint8Array): number {
  const atMost = new Uint32Array(256);
  for (let tile = 0; tile < ranges.length; tile++) atMost[ranges[tile]]++;
  for (let range = 1; range < 256; range++) atMost[range] += atMost[range - 1];
  const strongest = atMost.findIndex((tiles) => tiles >= 0.98 * ranges.length);
  const blank = atMost[Math.floor(0.4 * strongest)];
  return atMost.findIndex((tiles) => tiles >= (blank + ranges.length) / 2);
}

/** The greatest (sign 1) or least (sign -1) of each tile and its eight neighbours. */
function spread(tiles: Uint8Array, across: number, sign: number): Uint8Array {
  const flip = sign > 0 ? 0 : 255;
  const inRows = new Uint8Array(tiles.length);
  for (let start = 0; start < tiles.length; start += across) {
    for (let at = start, last = start + across - 1; at <= last; at++) {
      const before = at > start ? at - 1 : at;
      const after = at < last ? at + 1 : at;
      inRows[at] = Math.max(tiles[before] ^ flip, tiles[at] ^ flip, tiles[after] ^ flip);
    }
  }
  const result = new Uint8Array(tiles.length);
  for (let at = 0; at < tiles.length; at++) {
    const above = inRows[at >= across ? at - across : at];
    const below = inRows[at + across < tiles.length ? at + across : at];
    result[at] = Math.max(above, inRows[at], below) ^ flip;
  }
  return result;
}
