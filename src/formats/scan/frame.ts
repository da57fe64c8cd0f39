import sharp, { type Sharp } from "sharp";
import { brokenImage, refuseOversized, type Size } from "./size.ts";

// Each page is seen once, so libvips's cache would only hold on to memory.
sharp.cache(false);

export interface Frame extends Size {
  /** The number of frames in the whole file. */
  frames: number;
  /** Starts a new pipeline on the frame, turned upright. */
  open(failOn?: "error" | "warning"): Sharp;
}

/** Reads the header of one frame of a JPEG, PNG, TIFF or WebP file. Sizes are those after EXIF rotation. */
export async function readFrame(file: Buffer, frame: number): Promise<Frame> {
  const open: Frame["open"] = (failOn = "error") =>
    sharp(file, { page: frame, autoOrient: true, limitInputPixels: false, failOn });
  const { autoOrient: size, pages = 1 } = await open()
    .metadata()
    .catch((error) => Promise.reject(brokenImage(error)));
  refuseOversized(size);
  return { ...size, frames: pages, open };
}
