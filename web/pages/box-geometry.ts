import type { Box } from "../../src/formats/format.ts";
import type { Size } from "../../src/formats/scan/size.ts";

export const CORNERS = ["nw", "ne", "sw", "se"] as const;
export type Grip = (typeof CORNERS)[number] | "whole";

const LEAST_SIDE = 4;

const within = (value: number, most: number): number => Math.round(Math.max(0, Math.min(most, value)));

function along(start: number, length: number, by: number, end: "near" | "far" | "both", most: number): number[] {
  if (end === "both") return [within(start + by, most - within(length, most)), within(length, most)];
  const edges = end === "near" ? [start + by, start + length] : [start, start + length + by];
  const low = within(Math.min(...edges), most - LEAST_SIDE);
  return [low, Math.max(LEAST_SIDE, within(Math.max(...edges), most) - low)];
}

/** A box after its grip has been dragged, in whole pixels and on the page. A corner may pass its opposite. */
export function dragged(box: Box, grip: Grip, across: number, down: number, page: Size): Box {
  const end = (near: string): "near" | "far" | "both" =>
    grip === "whole" ? "both" : grip.includes(near) ? "near" : "far";
  const [x, w] = along(box.x, box.w, across, end("w"), page.width);
  const [y, h] = along(box.y, box.h, down, end("n"), page.height);
  return { x, y, w, h };
}

/** A box with enough of its surroundings to show whether it holds the whole poem. */
export function around({ x, y, w, h }: Box): Box {
  const margin = Math.max(w, h) / 4;
  return { x: x - margin, y: y - margin, w: w + 2 * margin, h: h + 2 * margin };
}
