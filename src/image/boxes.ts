import type { Box } from "../formats/format.ts";
import type { Size } from "../formats/scan/size.ts";
import type { GreyImage } from "./grey-image.ts";

export function area({ w, h }: Box): number {
  return w * h;
}

export function sharedArea(one: Box, other: Box): number {
  const w = Math.min(one.x + one.w, other.x + other.w) - Math.max(one.x, other.x);
  const h = Math.min(one.y + one.h, other.y + other.h) - Math.max(one.y, other.y);
  return Math.max(0, w) * Math.max(0, h);
}

/** The share of the smaller box that lies in the other. */
export function overlap(one: Box, other: Box): number {
  return sharedArea(one, other) / Math.min(area(one), area(other));
}

/** How much of the larger box the two have in common, from 0 to 1. */
export function shareOfLarger(one: Box, other: Box): number {
  return sharedArea(one, other) / Math.max(area(one), area(other));
}

export function boxAroundAll(boxes: readonly Box[]): Box {
  let left = Infinity;
  let top = Infinity;
  let right = -Infinity;
  let bottom = -Infinity;
  for (const { x, y, w, h } of boxes) {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + w), Math.max(bottom, y + h)];
  }
  return { x: left, y: top, w: right - left, h: bottom - top };
}

export function scaleSize({ width, height }: Size, scale: number): Size {
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

export function wholeOf({ width, height }: Size): Box {
  return { x: 0, y: 0, w: width, h: height };
}

/** A box in another size of the same picture, in whole pixels and cut to the picture's edges. */
export function scaleBox(box: Box, from: Size, to: Size): Box {
  const span = (start: number, length: number, side: "width" | "height"): [number, number] => {
    const [first, last] = [start, start + length].map((edge) => Math.round((edge * to[side]) / from[side]));
    const within = Math.max(0, Math.min(to[side] - 1, first));
    return [within, Math.max(1, Math.min(to[side], last) - within)];
  };
  const [x, w] = span(box.x, box.w, "width");
  const [y, h] = span(box.y, box.h, "height");
  return { x, y, w, h };
}

export function cutOut({ width, pixels }: GreyImage, { x, y, w, h }: Box): GreyImage {
  const part = new Uint8Array(w * h);
  for (let row = 0, from = y * width + x; row < h; row++, from += width)
    part.set(pixels.subarray(from, from + w), row * w);
  return { width: w, height: h, pixels: part };
}
