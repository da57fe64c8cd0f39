import type { GreyImage } from "../grey-image.ts";

interface Gaussian {
  weight: number;
  mean: number;
  variance: number;
}

const ROUNDS = 30;
/**
 * The least variance of either curve, as a share of the image's. Paper that the scanner clipped to white is one grey
 * level, and a curve that narrow would call all else ink.
 */
const LEAST_SPREAD = 0.15;

function fit(counts: Float64Array, leastVariance: number): Gaussian {
  const weight = counts.reduce((sum, count) => sum + count, 0);
  const mean = counts.reduce((sum, count, grey) => sum + count * grey, 0) / weight;
  const variance = counts.reduce((sum, count, grey) => sum + count * (grey - mean) ** 2, 0) / weight;
  return { weight, mean, variance: Math.max(leastVariance, variance) };
}

function logDensity({ weight, mean, variance }: Gaussian, grey: number): number {
  return Math.log(weight) - Math.log(variance) / 2 - (grey - mean) ** 2 / (2 * variance);
}

/**
 * Fits two Gaussians, ink and paper, to the grey histogram by expectation-maximisation, and gives the grey level
 * between their means where they cross. Darker pixels are ink. An image of one grey has none.
 */
export function twoGaussianThreshold({ pixels }: GreyImage): number {
  const histogram = new Float64Array(256);
  for (let at = 0; at < pixels.length; at++) histogram[pixels[at]]++;
  const { mean: centre, variance } = fit(histogram, 0);
  const least = LEAST_SPREAD * variance;
  let dark = histogram.map((count, grey) => (grey < centre ? count : 0));
  if (!dark.some(Boolean)) return 0;
  for (let round = 0; ; round++) {
    const [ink, paper] = [
      fit(dark, least),
      fit(
        histogram.map((count, grey) => count - dark[grey]),
        least,
      ),
    ];
    const paperOdds = (grey: number): number => Math.exp(logDensity(paper, grey) - logDensity(ink, grey));
    dark = histogram.map((count, grey) => count / (1 + paperOdds(grey)));
    if (round < ROUNDS) continue;
    let cut = Math.ceil(ink.mean);
    while (cut < paper.mean && paperOdds(cut) < 1) cut++;
    return cut;
  }
}

/** Ink is 0 and paper 255. */
export function binarise(image: GreyImage): GreyImage {
  const cut = twoGaussianThreshold(image);
  const pixels = new Uint8Array(image.pixels.length);
  for (let at = 0; at < pixels.length; at++) pixels[at] = image.pixels[at] < cut ? 0 : 255;
  return { ...image, pixels };
}
