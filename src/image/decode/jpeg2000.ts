import { createRequire } from "node:module";
import sharp from "sharp";
import { GleanerError } from "../../basics/errors.ts";
import { readJpeg2000Header } from "../../formats/scan/jpeg2000-header.ts";
import { brokenImage, refuseOversized, type Size } from "../../formats/scan/size.ts";
import { alphaComponents, withOnly } from "./jpeg2000-channels.ts";
import { tilesUnder } from "./jpeg2000-tiles.ts";
import type { Raster } from "./raster.ts";

interface Decoder {
  getEncodedBuffer(length: number): Uint8Array;
  decodeSubResolution(halvings: number, layers: number): void;
  getFrameInfo(): { width: number; bitsPerSample: number; componentCount: 1 | 3 };
  calculateSizeAtDecompositionLevel(halvings: number): { width: number; height: number };
  getDecodedBuffer(): Uint8ClampedArray;
  delete(): void;
}

const ALL_LAYERS = 0;
const UNDECODABLE = "its JPEG 2000 data cannot be decoded";
let codec: Promise<{ J2KDecoder: new () => Decoder }> | undefined;

function loadCodec(): NonNullable<typeof codec> {
  // Left alone, the codec logs to standard output, where results go.
  const quiet = { print(): void {}, printErr(): void {} };
  return createRequire(import.meta.url)("@cornerstonejs/codec-openjpeg/decodewasmjs")(quiet);
}

function toEightBits(decoded: Uint8ClampedArray, bits: number): Uint8ClampedArray {
  if (bits === 8) return decoded;
  const samples = bits > 8 ? new Uint16Array(decoded.buffer, decoded.byteOffset, decoded.length / 2) : decoded;
  const bytes = new Uint8ClampedArray(samples.length);
  const factor = 255 / (2 ** bits - 1);
  for (let at = 0; at < samples.length; at++) bytes[at] = samples[at] * factor;
  return bytes;
}

async function decode(
  file: Buffer,
  halvings: number,
): Promise<{ samples: Uint8ClampedArray; raw: Size & { channels: 1 | 3 } }> {
  codec ??= loadCodec();
  const decoder = new (await codec).J2KDecoder();
  try {
    decoder.getEncodedBuffer(file.length).set(file);
    decoder.decodeSubResolution(halvings, ALL_LAYERS);
    const { width, bitsPerSample, componentCount: channels } = decoder.getFrameInfo();
    if (width === 0) throw new Error(UNDECODABLE);
    const samples = toEightBits(decoder.getDecodedBuffer().slice(), bitsPerSample);
    return { samples, raw: { ...decoder.calculateSizeAtDecompositionLevel(halvings), channels } };
  } catch (error) {
    // A failure can leave the codec's memory in any state, so the next file gets a new one.
    codec = undefined;
    throw error instanceof Error ? error : new Error(UNDECODABLE);
  } finally {
    if (codec) decoder.delete();
  }
}

async function decodeOnWhite(file: Buffer, halvings: number, components: number): ReturnType<typeof decode> {
  const alphas = components % 2 === 0 ? alphaComponents(file) : [];
  const colours = [...Array(components).keys()].filter((component) => !alphas.includes(component));
  if (colours.length !== 1 && colours.length !== 3) {
    throw new GleanerError(`only grey and RGB JPEG 2000 can be read, not ${colours.length} channels; convert it`);
  }
  if (alphas.length === 0) return decode(file, halvings);
  const { samples, raw } = await decode(withOnly(file, colours), halvings);
  const opacity = (await decode(withOnly(file, alphas), halvings)).samples;
  for (let at = 0; at < samples.length; at++) {
    samples[at] = 255 - ((255 - samples[at]) * opacity[(at / raw.channels) | 0]) / 255;
  }
  return { samples, raw };
}

export function openJpeg2000(file: Buffer): Raster {
  const header = readJpeg2000Header(file);
  refuseOversized(header);
  return {
    width: header.width,
    height: header.height,
    async pixels(_, least, area) {
      const halvings = Math.max(0, Math.min(header.levels, Math.floor(-Math.log2(least))));
      try {
        const { file: encoded, covers } = (area && tilesUnder(file, area, halvings)) ?? { file };
        const { samples, raw } = await decodeOnWhite(encoded, halvings, header.components);
        return {
          width: raw.width,
          height: raw.height,
          covers,
          open: () => sharp(samples, { raw, limitInputPixels: false }),
        };
      } catch (error) {
        throw brokenImage(error);
      }
    },
  };
}
