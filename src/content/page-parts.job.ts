import type { Box } from "../formats/format.ts";
import type { Size } from "../formats/scan/size.ts";
import { wholeOf } from "../image/boxes.ts";
import { cropsOf } from "../image/decode.ts";
import { fileProblem } from "../sources/open-file.ts";
import { rasterOf, textsOf } from "./page-content.ts";
import type { PagePlace } from "./page-places.ts";

export interface PartsWanted {
  place: PagePlace;
  /** The whole page, if absent. */
  boxes?: readonly Box[];
  pictures?: { longSide?: number };
  texts?: boolean;
}

export interface PageParts extends Size {
  pictures: Uint8Array[];
  texts: string[];
}

/** Cuts the pictures or the OCR of some boxes from a page. */
export default async function pageParts({
  place,
  pictures,
  texts,
  ...wanted
}: PartsWanted): Promise<PageParts | { problem: string }> {
  try {
    const raster = await rasterOf(place);
    const { boxes = [wholeOf(raster)] } = wanted;
    return {
      width: raster.width,
      height: raster.height,
      pictures: pictures ? await cropsOf(raster, boxes, pictures.longSide) : [],
      texts: texts ? await textsOf(place, boxes, raster) : [],
    };
  } catch (error) {
    return { problem: fileProblem(error) };
  }
}
