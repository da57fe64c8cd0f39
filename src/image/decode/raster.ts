import type { Sharp } from "sharp";
import type { Size } from "../../formats/scan/size.ts";

export interface Pixels extends Size {
  /** Starts a new pipeline; it may be called often. */
  open(failOn?: "error" | "warning"): Sharp;
}

/** An image whose header has been read. Its size is in source pixels. */
export interface Raster extends Size {
  /** The whole image at about `scale` times its size, or at any size from `least` up that is cheaper to decode. */
  pixels(scale: number, least: number): Promise<Pixels>;
}
