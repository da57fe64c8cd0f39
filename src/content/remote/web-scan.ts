import type { Box, PageImage } from "../../formats/format.ts";
import type { Pixels, Raster } from "../../image/decode/raster.ts";
import { openScan } from "../../image/decode.ts";
import type { WebAccess } from "../../sources/remote/access.ts";
import { withWeb } from "../../sources/remote/web.ts";
import { garbled, isPassing, WebError } from "../../sources/remote/web-error.ts";

const ROUNDING_PIXELS = 4;

/** Unlike pixels, these name the right part even where the manifest is wrong about the image's size. */
function percentages({ x, y, w, h }: Box, width: number, height: number): string {
  return `pct:${[x / width, y / height, w / width, h / height].map((share) => Number((100 * share).toFixed(4)))}`;
}

/** A page's scan on the web. From a IIIF image service, only the size that is needed is fetched, and only then. */
export async function openWebScan(image: PageImage, access: WebAccess | undefined): Promise<Raster> {
  // As for a scan that a download left out, the page's OCR may stand in for it.
  if (!access) throw new WebError("it is on the web; to fetch it, give --download with its file", { isMissing: true });
  const { location, frame, width, height, canvas } = image;
  const fetchScan = (address: string): Promise<Raster> =>
    withWeb(access, (web) =>
      web.read(address, ({ bytes }) => {
        if (bytes.length === 0) throw garbled("the server sent an empty reply");
        return openScan(bytes, frame);
      }),
    );
  if (!width || !height) return fetchScan(location);
  const pixelsOf = (scan: Raster, scale: number, least: number): Promise<Pixels> => {
    const ratio = width / scan.width;
    return scan.pixels(scale * ratio, least * ratio);
  };
  if (!canvas?.imageService) {
    const scan = await fetchScan(location);
    return { width, height, pixels: (scale, least) => pixelsOf(scan, scale, least) };
  }
  const whole = canvas.imageApi === 3 ? "max" : "full";
  /** A server need not offer every region and size. */
  const offered = (region: string, size: string): Promise<Raster | undefined> =>
    fetchScan(`${canvas.imageService}/${region}/${size}/0/default.jpg`).catch((error) => {
      if (isPassing(error)) throw error;
      return undefined;
    });
  const pixels = async (scale: number, least: number, area?: Box): Promise<Pixels> => {
    // Servers keep halved sizes ready, and so few sizes are soon all in the cache.
    const halvings = Math.floor(-Math.log2(Math.min(1, scale, least)));
    const part = halvings === 0 && area && (await offered(percentages(area, width, height), whole));
    if (part && Math.abs(part.width - area.w) + Math.abs(part.height - area.h) <= ROUNDING_PIXELS)
      return { ...(await part.pixels(1, 1)), covers: area };
    const reduced = halvings > 0 ? await offered("full", `${Math.ceil(width / 2 ** halvings)},`) : undefined;
    return pixelsOf(reduced ?? (await offered("full", whole)) ?? (await fetchScan(location)), scale, least);
  };
  return { width, height, pixels };
}
