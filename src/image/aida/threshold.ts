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
  let weight = 0;
  let sum = 0;
  let squares = 0;
  for (let grey = 0; grey < counts.length; grey++) {
    weight += counts[grey];
    sum += counts[grey] * grey;
    squares += counts[grey] * grey * grey;
  }
  const mean = sum / weight;
  return { weight, mean, variance: Math.max(leastVariance, squares / weight - mean * mean) };
}

/** How many times likelier each grey is to be paper than ink. */
function paperOdds(ink: Gaussian, paper: Gaussian): (grey: number) => number {
  const ratio = (paper.weight / ink.weight) * Math.sqrt(ink.variance / paper.variance);
  return (grey) =>
    ratio * Math.exp(((grey - ink.mean) ** 2 / ink.variance - (grey - paper.mean) ** 2 / paper.variance) / 2);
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
  const dark = histogram.map((count, grey) => (grey < centre ? count : 0));
  const light = histogram.map((count, grey) => count - dark[grey]);
  if (!dark.some(Boolean)) return 0;
  for (let round = 0; round < ROUNDS; round++) {
    const odds = paperOdds(fit(dark, least), fit(light, least));
    for (let grey = 0; grey < histogram.length; grey++) {
      dark[grey] = histogram[grey] && histogram[grey] / (1 + odds(grey));
      light[grey] = histogram[grey] - dark[grey];
    }
  }
  const ink = fit(dark, least);
  const paper = fit(light, least);
  const odds = paperOdds(ink, paper);
  let cut = Math.ceil(ink.mean);
  while (cut < paper.mean && odds(cut) < 1) cut++;
  return cut;
}

/** Ink is 0 and paper 255. */
export function binarise(image: GreyImage): GreyImage {
  const cut = twoGaussianThreshold(image);
  const pixels = new Uint8Array(image.pixels.length);
  const shades = new Uint8Array(256).fill(255, cut);
  for (let at = 0, greys = image.pixels; at < pixels.length; at++) pixels[at] = shades[greys[at]];
  return { ...image, pixels };
}
