import type { GreyImage } from "../grey-image.ts";

/** Each pixel becomes the mean of the `size` × `size` square around it, as far as that lies in the image. */
export function blur({ width, height, pixels }: GreyImage, size: number): GreyImage {
  const reach = size >> 1;
  const within = (at: number, length: number): number => Math.min(length - 1, at + reach) - Math.max(0, at - reach) + 1;
  const shares = Float64Array.from({ length: width }, (_, x) => 1 / within(x, width));
  const means = new Uint8Array(pixels.length);
  // The sum of each column over the square's rows, with room for the square to overhang at both ends.
  const columns = new Int32Array(width + size);
  const addRow = (y: number, sign: number): void => {
    for (let x = 0, at = y * width; x < width; x++) columns[x + reach] += sign * pixels[at++];
  };
  for (let y = -reach; y < height; y++) {
    if (y + reach < height) addRow(y + reach, 1);
    if (y > reach) addRow(y - reach - 1, -1);
    if (y < 0) continue;
    const share = 1 / within(y, height);
    let sum = 0;
    for (let x = 0; x < size; x++) sum += columns[x];
    for (let x = 0, at = y * width; x < width; x++) {
      means[at++] = (sum * share * shares[x] + 0.5) | 0;
      sum += columns[x + size] - columns[x];
    }
  }
  return { width, height, pixels: means };
}
