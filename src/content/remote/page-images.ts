import type { Document, Page, PageImage } from "../../formats/format.ts";
import { isWebLocation } from "../../sources/location.ts";
import { webLink } from "../../sources/remote/web.ts";
import type { Outline } from "./page-texts.ts";

/** A IIIF image request for less than the full size. */
const REDUCED = /\/full\/(?!full\/|max\/)[^/]+\/0\/(?:default|native|color|gray)\.\w+$/;

/** Gives each page an image that is on the web, or none. Only a local file may keep one that is on disk. */
export function withWebImages(document: Document, { base, imageOf }: Outline): Document {
  const imageFor = ({ image, links, layout, hasLayout }: Page, at: number): PageImage | undefined => {
    if (image && !isWebLocation(base) && !isWebLocation(image.location)) return image;
    const offered = [layout || hasLayout ? imageOf?.(at) : undefined, image?.location, ...(links?.images ?? [])];
    const location = offered.map((link) => webLink(link, base)).find(Boolean);
    if (!location || !image?.canvas) return location ? { ...image, location } : undefined;
    const canvas = { ...image.canvas, imageService: webLink(image.canvas.imageService, base) };
    // Boxes are in the pixels of the full image, of which many manifests show only a preview.
    const isPreview = canvas.imageService && (REDUCED.test(location) || !image.width || !image.height);
    const size = isPreview && canvas.width && canvas.height ? { width: canvas.width, height: canvas.height } : {};
    return { ...image, ...size, location, canvas };
  };
  return { ...document, pages: document.pages?.map((page, at) => ({ ...page, image: imageFor(page, at) })) };
}
