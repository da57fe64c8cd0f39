import OpenSeadragon from "openseadragon";
import { type RefObject, useEffect, useRef, useState } from "react";
import type { Box } from "../../src/formats/format.ts";
import { credentials } from "../api/client.ts";
import { pictureAddress } from "../parts/picture.tsx";
import type { ShownPage } from "./shown-pages.ts";

/** A scan decodes whole or not at all, so each depth of zoom is one picture, fetched when it is first needed. */
const SIDES = [1024, 2048, 4096, 8192];

export interface Zoom {
  /** The part of the page in view, in its pixels. */
  view: Box;
  /** Screen pixels for each of the page's. */
  scale: number;
  problem?: string;
  /** Whether a picture has arrived. */
  isPainted: boolean;
  show(box: Box): void;
  /** Keeps `centre` in the middle, if it is given. */
  by(factor: number, centre?: Box): void;
  pan(across: number, down: number): void;
}

/** Shows a page in `holder`, and follows what is in view. */
export function useZoom(
  holder: RefObject<HTMLElement | null>,
  { unit, width, height }: ShownPage,
  options: { start?: Box; onClick(pixel: Box): void },
): Zoom | undefined {
  const [zoom, setZoom] = useState<Zoom>();
  const latest = useRef(options);
  latest.current = options;
  useEffect(() => {
    const long = Math.max(width, height);
    const levels = [...new Set(SIDES.map((side) => Math.min(side, long)))].map((side) => ({
      url: pictureAddress({ page: unit, side }),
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
    let isPainted = false;
    // The viewer's unit is the page's width.
    const rectOf = ({ x, y, w, h }: Box): OpenSeadragon.Rect =>
      new OpenSeadragon.Rect(x / width, y / width, w / width, h / width);
    const follow = (): void => {
      const bounds = viewport.getBounds(true);
      const view = { x: bounds.x * width, y: bounds.y * width, w: bounds.width * width, h: bounds.height * width };
      setZoom({
        view,
        problem,
        isPainted,
        scale: viewport.getContainerSize().x / view.w,
        show: (box) => viewport.fitBoundsWithConstraints(rectOf(box)),
        by(factor, centre) {
          viewport.zoomBy(factor);
          if (centre) viewport.panTo(rectOf(centre).getCenter());
          viewport.applyConstraints();
        },
        pan: (across, down) =>
          viewport.panBy(new OpenSeadragon.Point(across * bounds.width, down * bounds.height)).applyConstraints(),
      });
    };
    viewer.addHandler("open", () => {
      const { start } = latest.current;
      if (start) viewport.fitBoundsWithConstraints(rectOf(start), true);
    });
    viewer.addOnceHandler("tile-loaded", () => {
      isPainted = true;
      follow();
    });
    viewer.addHandler("canvas-click", ({ quick, position }) => {
      const { x, y } = viewport.pointFromPixel(position, true);
      if (quick) latest.current.onClick({ x: x * width, y: y * width, w: 1, h: 1 });
    });
    for (const event of ["open", "viewport-change", "after-resize"] as const) viewer.addHandler(event, follow);
    viewer.addHandler("tile-load-failed", () => {
      problem = "The picture of this page cannot be fetched. Check that its file is where it was, then reload.";
      follow();
    });
    return () => viewer.destroy();
  }, [holder, unit, width, height]);
  return zoom;
}
