import { GleanerError, messageOf } from "../../basics/errors.ts";

export interface Size {
  width: number;
  height: number;
}

/** A broadsheet page at 600 dpi has about 250 million. */
const MAX_PIXELS = 400_000_000;

export function refuseOversized({ width, height }: Size): void {
  if (width * height <= MAX_PIXELS) return;
  throw new GleanerError(
    `the image has ${width} × ${height} pixels, over the limit of ${MAX_PIXELS / 1e6} million; use a smaller copy`,
  );
}

export function brokenImage(cause: unknown): GleanerError {
  if (cause instanceof GleanerError) return cause;
  const detail = messageOf(cause).trim().split("\n")[0];
  return new GleanerError(`the image is broken or truncated (${detail}); copy or download it again`);
}
