import OpenSeadragon from "openseadragon";
import { type RefObject, useEffect, useState } from "react";
import type { Box } from "../../src/formats/format.ts";
import type { ShownPage } from "../../src/review/sheet.ts";
import { credentials } from "../api/client.ts";
import { pictureAddress } from "../parts/picture.tsx";

/** A scan decodes whole or not at all, so each depth of zoom is one picture, fetched when it is first needed. */
const SIDES = [1024, 2048, 4096, 8192];

export interface Zoom {
  /** The part of the page in view, in its pixels. */
  view: Box;
  /** Screen pixels for each of the page's. */
  scale: number;
  problem?: string;
  show(box: Box): void;
  by(factor: number): void;
  pan(across: number, down: number): void;
}

/** Shows a page in `holder`, and follows what is in view. */
export function useZoom(
  holder: RefObject<HTMLElement | null>,
  { id, page = 1, width, height }: ShownPage,
): Zoom | undefined {
  const [zoom, setZoom] = useState<Zoom>();
  useEffect(() => {
    const long = Math.max(width, height);
    const levels = [...new Set(SIDES.map((side) => Math.min(side, long)))].map((side) => ({
      url: pictureAddress({ id, page, side }),
      width: Math.round((width * side) / long),
      height: Math.round((height * side) / long),
    }));
    const viewer = OpenSeadragon({
      element: holder.current as HTMLElement,
      tileSources: { type: "legacy-image-pyramid", levels } as never,
      loadTilesWithAjax: true,
      ajaxHeaders: credentials(),
      drawer: "canvas",
      showNavigationControl: false,
      keyboardNavEnabled: false,
      tabIndex: -1,
      animationTime: matchMedia("(prefers-reduced-motion)").matches ? 0.01 : 0.3,
      maxZoomPixelRatio: 4,
      visibilityRatio: 1,
      minPixelRatio: 0.9,
      timeout: 120_000,
      gestureSettingsMouse: { clickToZoom: false, dblClickToZoom: true },
    });
    const { viewport } = viewer;
    let problem: string | undefined;
    // The viewer's unit is the page's width.
    const follow = (): void => {
      const bounds = viewport.getBounds(true);
      const view = { x: bounds.x * width, y: bounds.y * width, w: bounds.width * width, h: bounds.height * width };
      setZoom({
        view,
        problem,
        scale: viewport.getContainerSize().x / view.w,
        show: ({ x, y, w, h }) =>
          viewport.fitBoundsWithConstraints(new OpenSeadragon.Rect(x / width, y / width, w / width, h / width)),
        by: (factor) => viewport.zoomBy(factor).applyConstraints(),
        pan: (across, down) =>
          viewport.panBy(new OpenSeadragon.Point(across * bounds.width, down * bounds.height)).applyConstraints(),
      });
    };
    for (const event of ["open", "viewport-change", "after-resize"] as const) viewer.addHandler(event, follow);
    viewer.addHandler("tile-load-failed", () => {
      problem = "The picture of this page cannot be fetched. Check that its file is where it was, then reload.";
      follow();
    });
    return () => viewer.destroy();
  }, [holder, id, page, width, height]);
  return zoom;
}
