import { type PointerEvent, type ReactNode, useEffect, useRef, useState } from "react";
import type { Box } from "../../src/formats/format.ts";
import type { ShownPage, ShownRegion } from "../../src/review/sheet.ts";
import { useKeys } from "../frame/keys.ts";
import { KeyButton } from "../parts/key-button.tsx";
import { Problem } from "../parts/states.tsx";
import { around, CORNERS, dragged, type Grip } from "./box-geometry.ts";
import { useZoom } from "./zoom.ts";

interface BoxEditorProps {
  page: ShownPage;
  boxes: ShownRegion[];
  selected?: string;
  onSelect(id?: string): void;
  /** A new box, or a new place for `old`. */
  onPlace(box: Box, old?: ShownRegion): void;
  onRemove(region: ShownRegion): void;
  onLeave?(): void;
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** In screen pixels: one press of an arrow, and the least movement that is a drag and no click. */
const STEP = 6;

/** Deep zoom on a page, under boxes that the pointer and the keys alike can draw, move and remove. */
export default function BoxEditor({
  page,
  boxes,
  selected,
  onSelect,
  onPlace,
  onRemove,
  onLeave,
}: BoxEditorProps): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const zoom = useZoom(holder, page);
  const current = boxes.find(({ id }) => id === selected);
  /** A box on its way to a place: the selected one or, if none is, a new one. */
  const [draft, setDraft] = useState<Box>();
  const [isDrawing, setDrawing] = useState(false);
  const drag = useRef<{ from: Box; grip: Grip; x: number; y: number; hasMoved?: boolean }>(undefined);
  const isOpen = zoom !== undefined;
  // Only on opening; a click on a box must not move the page.
  useEffect(() => {
    if (current) zoom?.show(around(current));
  }, [isOpen]);

  const settle = (box?: Box): void => {
    if (box) onPlace(box, current);
    setDraft(undefined);
    setDrawing(false);
  };
  const turn = (by: number): void => {
    const next = boxes.at(((current ? boxes.indexOf(current) : Math.min(0, -by)) + by) % boxes.length);
    settle();
    onSelect(next?.id);
    if (next) zoom?.show(around(next));
  };
  const { view = { x: 0, y: 0, w: 0, h: 0 }, scale = 1 } = zoom ?? {};
  const nudge =
    (grip: Grip, [across, down]: number[]) =>
    (): void => {
      const box = draft ?? current;
      if (box) setDraft(dragged(box, grip, (across * STEP) / scale, (down * STEP) / scale, page));
      else zoom?.pan(across / 5, down / 5);
    };
  const addInView = (): void => {
    const side = Math.min(view.h / 3, page.width / 4);
    setDrawing(false);
    setDraft(
      dragged(
        { x: view.x + (view.w - side) / 2, y: view.y + (view.h - side) / 2, w: side, h: side },
        "whole",
        0,
        0,
        page,
      ),
    );
  };
  const startDrawing = (): void => {
    settle();
    onSelect(undefined);
    setDrawing(!isDrawing);
  };
  const remove = current && (() => onRemove(current));
  useKeys({
    ...Object.fromEntries(
      Object.entries(ARROWS).flatMap(([key, way]) => [
        [key, nudge("whole", way)],
        [`shift+${key}`, nudge("se", way)],
      ]),
    ),
    j: () => turn(1),
    k: () => turn(-1),
    Enter: draft ? () => settle(draft) : isDrawing && addInView,
    Escape: draft || isDrawing ? () => settle() : (onLeave ?? (() => onSelect(undefined))),
    Delete: remove,
    Backspace: remove,
    "=": () => zoom?.by(1.5),
  });

  const grab = (event: PointerEvent<HTMLElement>, grip: Grip, region?: ShownRegion): void => {
    event.stopPropagation();
    event.preventDefault();
    const { left, top } = (holder.current as HTMLElement).getBoundingClientRect();
    const point = { x: view.x + (event.clientX - left) / scale, y: view.y + (event.clientY - top) / scale, w: 0, h: 0 };
    drag.current = { from: region ?? draft ?? point, grip, x: event.clientX, y: event.clientY };
    if (region) onSelect(region.id);
    setDraft(undefined);
    holder.current?.parentElement?.setPointerCapture(event.pointerId);
  };
  const pull = ({ clientX, clientY }: PointerEvent): Box | undefined => {
    if (!drag.current) return undefined;
    const { from, grip, x, y } = drag.current;
    drag.current.hasMoved ||= Math.hypot(clientX - x, clientY - y) >= STEP;
    return drag.current.hasMoved ? dragged(from, grip, (clientX - x) / scale, (clientY - y) / scale, page) : undefined;
  };
  const release = (event: PointerEvent): void => {
    if (drag.current) settle(pull(event));
    drag.current = undefined;
  };
  const outline = ({ x, y, w, h }: Box, region?: ShownRegion): ReactNode => (
    <div
      key={region?.id}
      className="box"
      role="img"
      aria-label={`${region?.verdict ? "Box" : "Unconfirmed box"} at ${x}, ${y}, ${w} by ${h}`}
      aria-current={region === current}
      data-verdict={region?.verdict}
      style={{ left: (x - view.x) * scale, top: (y - view.y) * scale, width: w * scale, height: h * scale }}
      onPointerDown={(event) => grab(event, "whole", region)}
    >
      {region === current &&
        CORNERS.map((corner) => (
          <i key={corner} data-corner={corner} onPointerDown={(event) => grab(event, corner, region)} />
        ))}
    </div>
  );
  const hint = isDrawing
    ? "Drag over the page, or press Enter for a box in the middle."
    : draft && !drag.current && "Arrows move it, with Shift they resize it. Enter keeps it.";
  return (
    <>
      <div className="tools">
        {onLeave && (
          <button type="button" className="quiet" onClick={onLeave}>
            ← Sheet <kbd>Esc</kbd>
          </button>
        )}
        <KeyButton name="b" onPress={startDrawing}>
          Draw a box
        </KeyButton>
        <KeyButton name="x" onPress={remove}>
          Remove
        </KeyButton>
        <span role="status" className="muted place">
          {hint}
        </span>
        <KeyButton name="-" onPress={() => zoom?.by(1 / 1.5)}>
          Out
        </KeyButton>
        <KeyButton name="+" onPress={() => zoom?.by(1.5)}>
          In
        </KeyButton>
      </div>
      <Problem of={zoom?.problem} />
      <div className="zoom" onPointerMove={(event) => drag.current && setDraft(pull(event))} onPointerUp={release}>
        <div ref={holder} className="scan" />
        {zoom && boxes.map((region) => outline((region === current && draft) || region, region))}
        {draft && !current && outline(draft)}
        {isDrawing && <div className="drawing" onPointerDown={(event) => grab(event, "se")} />}
      </div>
    </>
  );
}
