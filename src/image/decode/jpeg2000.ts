import { createRequire } from "node:module";
import sharp from "sharp";
import { GleanerError } from "../../errors.ts";
import { readJpeg2000Header } from "../../formats/scan/jpeg2000-header.ts";
import { brokenImage, refuseOversized } from "../../formats/scan/size.ts";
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
let codec: Promise<{ J2KDecoder: new () => Decoder }> | undefined;

function loadCodec(): NonNullable<typeof codec> {
  // Left alone, the codec logs to standard output, where results go.
  const quiet = { print(): void {}, printErr(): void {} };
  return createRequire(import.meta.url)("@cornerstonejs/codec-openjpeg/decodewasmjs")(quiet);
}

function toEightBits(decoded: Uint8ClampedArray, bits: number): Uint8ClampedArray {
  if (bits === 8) return decoded;
  const samples = bits > 8 ? new Uint16Array(decoded.buffer, decoded.byteOffset, decoded.length / 2) : decoded;
  const [bytes, factor] = [new Uint8ClampedArray(samples.length), 255 / (2 ** bits - 1)];
  for (let at = 0; at < samples.length; at++) bytes[at] = samples[at] * factor;
  return bytes;
}

export function openJpeg2000(file: Buffer): Raster {
  const header = readJpeg2000Header(file);
  refuseOversized(header);
  if (header.components !== 1 && header.components !== 3) {
    throw new GleanerError(`only grey and RGB JPEG 2000 can be read, not ${header.components} channels; convert it`);
  }
  return {
    width: header.width,
    height: header.height,
    async pixels(_, least, area) {
      const halvings = Math.max(0, Math.min(header.levels, Math.floor(-Math.log2(least))));
      codec ??= loadCodec();
      const decoder = new (await codec).J2KDecoder();
      try {
        const { file: encoded, covers } = (area && tilesUnder(file, area, halvings)) ?? { file };
        decoder.getEncodedBuffer(encoded.length).set(encoded);
        decoder.decodeSubResolution(halvings, ALL_LAYERS);
        const { width, bitsPerSample, componentCount: channels } = decoder.getFrameInfo();
        if (width === 0) throw new Error("its JPEG 2000 data cannot be decoded");
        const size = decoder.calculateSizeAtDecompositionLevel(halvings);
        const samples = toEightBits(decoder.getDecodedBuffer().slice(), bitsPerSample);
        return { ...size, covers, open: () => sharp(samples, { raw: { ...size, channels }, limitInputPixels: false }) };
      } catch (error) {
        // A failure can leave the codec's memory in any state, so the next file gets a new one.
        codec = undefined;
        throw brokenImage(error instanceof Error ? error : "its JPEG 2000 data cannot be decoded");
      } finally {
        if (codec) decoder.delete();
      }
    },
  };
}
