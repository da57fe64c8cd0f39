import { brokenImage, type Size } from "./size.ts";

export interface Jpeg2000Header extends Size {
  components: number;
  /** How many times the image can be halved while it is decoded. */
  levels: number;
  /** Whether the codestream runs to its end marker. */
  whole: boolean;
}

const START_OF_CODESTREAM = 0xff4fff51;
const CODING_STYLE = 0xff52;
const END_OF_CODESTREAM = 0xffd9;

/** The contents of a JP2 file's `jp2c` box, or the file itself if it is a bare codestream (ITU-T T.800, I.4). */
export function codestreamOf(file: Buffer): Buffer {
  if (file.readUInt32BE(0) === START_OF_CODESTREAM) return file;
  for (let at = 0; ; ) {
    const stated = file.readUInt32BE(at);
    const length = stated === 1 ? Number(file.readBigUInt64BE(at + 8)) : stated || file.length - at;
    if (file.toString("latin1", at + 4, at + 8) === "jp2c") {
      return file.subarray(at + (stated === 1 ? 16 : 8), at + length);
    }
    at += Math.max(length, 8);
  }
}

/** The codec tells an image's size only after decoding it, too late to refuse it or to choose a reduction. */
export function readJpeg2000Header(file: Buffer): Jpeg2000Header {
  try {
    const stream = codestreamOf(file);
    let style = 2;
    while (stream.readUInt16BE(style) !== CODING_STYLE) style += 2 + stream.readUInt16BE(style + 2);
    return {
      width: stream.readUInt32BE(8) - stream.readUInt32BE(16),
      height: stream.readUInt32BE(12) - stream.readUInt32BE(20),
      components: stream.readUInt16BE(40),
      levels: stream.readUInt8(style + 9),
      whole: stream.readUInt16BE(stream.length - 2) === END_OF_CODESTREAM,
    };
  } catch {
    throw brokenImage("its JPEG 2000 header is incomplete");
  }
}
