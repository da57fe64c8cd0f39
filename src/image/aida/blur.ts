import type { GreyImage } from "../grey-image.ts";

/** Averages along each row, and writes the rows as columns, so that two passes blur both ways. */
function averageAndTranspose(source: ArrayLike<number>, width: number, height: number, reach: number): Float32Array {
  const result = new Float32Array(source.length);
  for (let y = 0; y < height; y++) {
    const row = y * width;
    for (let x = -reach, sum = 0, count = 0; x < width; x++) {
      if (x + reach < width) {
        sum += source[row + x + reach];
        count++;
      }
      if (x > reach) {
        sum -= source[row + x - reach - 1];
        count--;
      }
      if (x >= 0) result[x * height + y] = sum / count;
    }
  }
  return result;
}

/** Each pixel becomes the mean of the `size` × `size` square around it, as far as that lies in the image. */
export function blur({ width, height, pixels }: GreyImage, size: number): GreyImage {
  const reach = size >> 1;
  const means = averageAndTranspose(averageAndTranspose(pixels, width, height, reach), height, width, reach);
  return { width, height, pixels: new Uint8Array(new Uint8ClampedArray(means).buffer) };
}
