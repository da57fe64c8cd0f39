import { join } from "node:path";
import sharp, { type Sharp } from "sharp";
import type { Scan } from "../../training/newspapers.ts";

export const ALTERATIONS: Record<string, (image: Sharp, width: number) => Sharp> = {
  "scaled by 0.7": (image, width) => image.resize(Math.round(0.7 * width)),
  "scaled by 2": (image, width) => image.resize(2 * width),
  "turned by 2 degrees": (image) => image.rotate(2, { background: "white" }),
  "turned by -2 degrees": (image) => image.rotate(-2, { background: "black" }),
};

/** Writes an altered copy of each scan into a folder, and gives their paths. */
export async function alter(scans: Scan[], name: string, folder: string): Promise<string[]> {
  const paths: string[] = [];
  for (const { id, path } of scans) {
    const { width } = await sharp(path).metadata();
    paths.push(join(folder, `${id}.jpg`));
    await ALTERATIONS[name](sharp(path), width)
      .toColourspace("b-w")
      .jpeg({ quality: 90 })
      .toFile(paths[paths.length - 1]);
  }
  return paths;
}
