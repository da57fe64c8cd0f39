import { useLayoutEffect } from "react";
import { boxName, boxOf } from "../../src/labels/same-region.ts";
import { amendAddress, paramsOf } from "../frame/route.tsx";
import { keepFocusOff } from "../parts/key-button.tsx";
import { provenanceOf } from "../review/judging.tsx";
import { Unshown } from "../review/unshown.tsx";
import type { ShownBox, ShownPage } from "./shown-pages.ts";
import { choiceName, openBoxes } from "./shown-pages.ts";
import "./pages.css";
import { type ReactNode, useRef } from "react";
import { counted } from "../../src/basics/wording.ts";
import { useGenre } from "../frame/app-context.ts";
import { useKeys } from "../frame/keys.ts";
import { addressOf, go, useRoute } from "../frame/route.tsx";
import { Badge, VERDICT_NAMES } from "../parts/badge.tsx";
import { KeyButton } from "../parts/key-button.tsx";
import { Picture } from "../parts/picture.tsx";
import { Waiting } from "../parts/states.tsx";
import { shownEntries, useActions } from "../review/actions.ts";
import { type Answer, VerdictBar } from "../review/verdict-bar.tsx";
import { nameOf, useShownPages } from "./shown-pages.ts";

/** A box on a page or, where there is none left to judge, the page itself. */
interface Tile {
  page: ShownPage;
  box?: ShownBox;
}

const CROP_WIDTH = 520;

const verdictOf = ({ page, box }: Tile): ShownPage["verdict"] => (box ?? page).verdict;
const tileName = ({ page, box }: Tile): string => choiceName(page.unit, box);

/** Rejecting its boxes says nothing of the rest of a page, so such a page comes back whole on a later sheet. */
function tilesOf(page: ShownPage): Tile[] {
  const earlier = shownEntries().find(({ unit }) => unit === page.unit)?.judgedBoxes ?? [];
  const boxes = page.boxes.filter((box) => !earlier.includes(boxName(box)));
  return boxes.length > 0 ? boxes.map((box) => ({ page, box })) : [{ page }];
}

/** A key judges only crops that the reader can see. */
function isInView(tile: Element | undefined): boolean {
  if (!tile?.parentElement || !tile.querySelector("img")) return false;
  const { top, height } = tile.getBoundingClientRect();
  const frame = tile.parentElement.getBoundingClientRect();
  return top + height / 2 > frame.top && top + height / 2 < frame.bottom;
}

function TilePicture({ tile: { page, box } }: { tile: Tile }): ReactNode {
  const { w, h } = box ?? { w: page.width, h: page.height };
  const side = Math.round(CROP_WIDTH * Math.min(8, Math.max(1, h / w)));
  return <Picture of={{ page: page.unit, box, side }} alt="" />;
}

/** The model's boxes on several pages, to be judged side by side. */
export function Sheet({ units, onDone }: { units: number[]; onDone: () => void }): ReactNode {
  const { pages, error } = useShownPages({ genre: useGenre().name, queue: "model" }, units);
  const { params } = useRoute();
  const { act } = useActions();
  const grid = useRef<HTMLUListElement>(null);
  const tiles = (pages ?? []).flatMap(tilesOf);
  const open = tiles.filter((tile) => !verdictOf(tile));
  const chosen: Tile | undefined = tiles.find((tile) => tileName(tile) === params.box) ?? open[0] ?? tiles[0];
  const current = tiles.indexOf(chosen);
  const choose = (tile: Tile): void => amendAddress({ box: tileName(tile) });
  const elementOf = (tile: Tile): Element | undefined => grid.current?.children[tiles.indexOf(tile)];
  // Once the address names the crop, a colleague's verdict cannot move the choice to another.
  useLayoutEffect(() => {
    if (chosen && tileName(chosen) !== params.box) choose(chosen);
  });
  useLayoutEffect(() => {
    grid.current?.children[current]?.scrollIntoView({ block: "nearest" });
  }, [current]);

  const judge = (some: Tile[], answer: Answer): void => {
    const seen = some.filter((tile) => isInView(elementOf(tile)));
    if (seen.length === 0) {
      elementOf(chosen)?.scrollIntoView({ block: "nearest" });
      return;
    }
    act({
      verb: answer.lookAlike ? "Look-alike" : VERDICT_NAMES[answer.verdict],
      subject: seen.length > 1 ? counted(seen.length, "crop") : nameOf(seen[0].page),
      judgements: seen.map(({ page, box }) => ({
        ...provenanceOf(page.unit),
        ...answer,
        unit: page.unit,
        box: box && boxOf(box),
        leftOpen: openBoxes(page),
      })),
    });
    const left = open.filter((tile) => !seen.includes(tile));
    choose(left.find((tile) => tiles.indexOf(tile) >= current) ?? left[0] ?? chosen);
  };
  const zoom = (tile: Tile): void =>
    go(addressOf("review", { ...params, ...paramsOf(tile.page), box: tileName(tile) }), {
      state: { entries: shownEntries() },
    });
  const move = (by: number) => (): void => choose(tiles[current + by] ?? chosen);
  const columns = (): number => getComputedStyle(grid.current as Element).gridTemplateColumns.split(" ").length;
  useKeys(
    tiles.length > 0
      ? {
          ArrowRight: move(1),
          ArrowLeft: move(-1),
          j: move(1),
          k: move(-1),
          ArrowDown: () => move(columns())(),
          ArrowUp: () => move(-columns())(),
          Enter: () => zoom(chosen),
        }
      : {},
  );
  if (!pages)
    return error ? (
      <Unshown what="These pages" error={error} onDone={onDone} />
    ) : (
      <div className="empty">
        <Waiting on="Cutting out the boxes" />
      </div>
    );
  return (
    <>
      <div className="tools sheet-tools">
        <h1>
          {open.length > 0 ? `${open.length} of ${counted(tiles.length, "crop")} to judge` : "This sheet is judged"}
        </h1>
        <button type="button" className="quiet" disabled={!chosen} onClick={() => zoom(chosen)}>
          Open the page <kbd>Enter</kbd>
        </button>
        <KeyButton name="shift+y" onPress={() => judge(open, { verdict: "yes" })}>
          Yes to the rest in view
        </KeyButton>
        <KeyButton name="shift+n" onPress={() => judge(open, { verdict: "no" })}>
          No to the rest in view
        </KeyButton>
      </div>
      <ul className="crops scroller" ref={grid}>
        {tiles.map((tile, at) => (
          <li
            key={tileName(tile)}
            data-name={tileName(tile)}
            data-verdict={verdictOf(tile)}
            aria-current={at === current}
          >
            <button
              type="button"
              data-whole={!tile.box}
              data-repeats
              onClick={({ detail }) => (detail === 1 || chosen !== tile ? choose(tile) : zoom(tile))}
              onMouseDown={keepFocusOff}
              onFocus={() => choose(tile)}
              onKeyDown={(event) => {
                if (event.key !== "Enter") return;
                event.preventDefault();
                zoom(chosen);
              }}
            >
              <span className="crop">
                <TilePicture tile={tile} />
              </span>
              <span className="caption">
                <span>
                  {!tile.box && "Whole page · "}
                  {nameOf(tile.page)}
                </span>
                <Badge verdict={verdictOf(tile)} />
              </span>
            </button>
          </li>
        ))}
      </ul>
      <VerdictBar
        of="page"
        onJudge={chosen && ((answer) => judge([chosen], answer))}
        target={
          chosen && {
            unit: chosen.page.unit,
            box: chosen.box,
            subject: nameOf(chosen.page),
            remarks: chosen.page.remarks,
          }
        }
      >
        <KeyButton name="s" onPress={onDone}>
          Next sheet
        </KeyButton>
      </VerdictBar>
    </>
  );
}
