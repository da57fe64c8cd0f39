import type { Sharp } from "sharp";
import type { Box } from "../../formats/format.ts";
import type { Size } from "../../formats/scan/size.ts";

export interface Pixels extends Size {
  /** The part of the source that they show, if not all. */
  covers?: Box;
  /** Starts a new pipeline; it may be called often. */
  open(failOn?: "error" | "warning"): Sharp;
}

/** An image whose header has been read. Its size is in source pixels. */
export interface Raster extends Size {
  /**
   * The whole image at about `scale` times its size, or at any size from `least` up that is cheaper to decode.
   * Given an `area` within the image, it may leave out what lies around that.
   */
  pixels(scale: number, least: number, area?: Box): Promise<Pixels>;
}
