import sharp from "sharp";
import type { Line } from "../../formats/format.ts";
import { seededRandom } from "../../learners/random.ts";
import type { GreyImage } from "../grey-image.ts";

export const PITCH = 14;
export const ROWS = 40;
const [MARGIN, GUTTER, MEASURE] = [50, 12, 220];

/** A page of stroke-like letters, with `ROWS` lines in each of so many columns in each tier. Every sixth line is short. */
export function ruledPage(tiers: number[], isRuled = false, seed = 1): GreyImage & { lines: Line[] } {
  const random = seededRandom(seed);
  const span = Math.max(...tiers) * (MEASURE + GUTTER);
  const [width, height] = [span + 2 * MARGIN, tiers.length * (ROWS + 1) * PITCH + 2 * MARGIN];
  const pixels = new Uint8Array(width * height).fill(225);
  const ink = (x: number, y: number, w: number, h: number) => {
    for (let row = y; row < y + h; row++) pixels.fill(40, row * width + x, row * width + x + w);
  };
  const lines: Line[] = [];
  tiers.forEach((columns, tier) => {
    const [top, step] = [MARGIN + tier * (ROWS + 1) * PITCH, Math.floor(span / columns)];
    for (let left = MARGIN; left + step <= MARGIN + span; left += step) {
      if (isRuled && left > MARGIN) ink(left - GUTTER / 2, top, 1, ROWS * PITCH);
      for (let row = 0; row < ROWS; row++) {
        const [y, w] = [top + row * PITCH, row % 6 === 5 ? step >> 1 : step - GUTTER];
        lines.push({ x: left, y, w, h: 12, text: "some words" });
        for (let x = left; x < left + w - 2; x += random() < 0.12 ? 8 : 3 + Math.round(random())) {
          const rise = random() < 0.2 ? 3 : 0;
          ink(x, y + 3 - rise, 2, 6 + rise);
        }
      }
    }
  });
  return { width, height, pixels, lines };
}

export async function altered(image: GreyImage, { scale = 1, degrees = 0 }): Promise<GreyImage> {
  const { data, info } = await sharp(image.pixels, { raw: { width: image.width, height: image.height, channels: 1 } })
    .resize(Math.round(image.width * scale))
    .rotate(degrees, { background: "#e1e1e1" })
    .extractChannel(0)
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, pixels: data };
}
