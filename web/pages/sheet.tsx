import "./pages.css";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { counted } from "../../src/basics/wording.ts";
import type { ShownPage, ShownRegion } from "../../src/review/sheet.ts";
import { useGenre } from "../frame/app-context.ts";
import { useKeys } from "../frame/keys.ts";
import { addressOf, go, useRoute } from "../frame/route.tsx";
import { Badge, VERDICT_NAMES } from "../parts/badge.tsx";
import { KeyButton } from "../parts/key-button.tsx";
import { Picture } from "../parts/picture.tsx";
import { Empty, Problem, Waiting } from "../parts/states.tsx";
import { arrival, useActions } from "../review/actions.ts";
import { circumstancesOf } from "../review/judgement.ts";
import { type Opinion, VerdictBar } from "../review/verdict-bar.tsx";
import { nameOf, useShownPages } from "./shown-pages.ts";

/** A box on a page or, where there is none left to judge, the page itself. */
interface Tile {
  page: ShownPage;
  region?: ShownRegion;
}

const CROP_WIDTH = 520;

const verdictOf = ({ page, region }: Tile): ShownPage["verdict"] => (region ?? page).verdict;

/** One key may judge many crops, but only those that the reader can see. */
function isInView(tile: Element | undefined): boolean {
  if (!tile?.parentElement || !tile.querySelector("img")) return false;
  const [{ top, height }, frame] = [tile.getBoundingClientRect(), tile.parentElement.getBoundingClientRect()];
  return top + height / 2 > frame.top && top + height / 2 < frame.bottom;
}

function TilePicture({ tile: { page, region } }: { tile: Tile }): ReactNode {
  const { w, h } = region ?? { w: page.width, h: page.height };
  const side = Math.round(CROP_WIDTH * Math.min(8, Math.max(1, h / w)));
  return <Picture of={{ id: page.id, page: page.page ?? 1, box: region, side }} alt="" />;
}

/** The model's boxes on several pages, to be judged side by side. */
export function Sheet({ units, onDone }: { units: number[]; onDone: () => void }): ReactNode {
  const subject = { genre: useGenre().name, queue: "model" as const };
  const { pages, error } = useShownPages(subject, units);
  const { params } = useRoute();
  const { act } = useActions();
  const grid = useRef<HTMLUListElement>(null);
  // Rejecting its boxes says nothing of the rest of a page, so such a page comes back whole on a later sheet.
  const tiles = (pages ?? []).flatMap((page): Tile[] =>
    page.regions.length === 0 || page.cameBare ? [{ page }] : page.regions.map((region) => ({ page, region })),
  );
  const open = tiles.filter((tile) => !verdictOf(tile));
  const [chosen, setChosen] = useState<number>();
  const [isWarned, setWarned] = useState(false);
  const cameFrom = open.find(({ region }) => region && region.id === params.box);
  const current = Math.min(tiles.length - 1, chosen ?? Math.max(0, tiles.indexOf(cameFrom ?? open[0])));
  useEffect(() => {
    const tile = grid.current?.children[current];
    tile?.scrollIntoView({ block: isInView(tile) ? "nearest" : "start" });
  }, [current]);

  const judge = (some: Tile[], opinion: Opinion): void => {
    act({
      verb: opinion.lookAlike ? "Look-alike" : VERDICT_NAMES[opinion.verdict],
      object: some.length > 1 ? counted(some.length, "crop") : nameOf(some[0].page),
      judgements: some.map(({ page, region }) => ({
        ...(region ? { id: region.id } : { id: page.id, page: page.page }),
        ...opinion,
        ...circumstancesOf({ ...subject, id: page.id }, { unit: page.unit, blind: false }),
      })),
    });
    const next = tiles.findIndex((tile, at) => at > current && open.includes(tile) && !some.includes(tile));
    setChosen(next < 0 ? (some.length > 1 ? undefined : current) : next);
  };
  const zoom = ({ page, region }: Tile): void =>
    go(addressOf("review", { ...params, id: page.id, page: String(page.page), box: region?.id }), {
      state: { entries: arrival().entries },
    });
  const move = (by: number) => (): void => setChosen(tiles[current + by] ? current + by : current);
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
          Enter: () => zoom(tiles[current]),
        }
      : {},
  );
  if (!pages)
    return error ? (
      <Empty
        title="These pages cannot be shown"
        action={
          <KeyButton name="s" onPress={onDone}>
            Next sheet
          </KeyButton>
        }
      >
        {error.message}
      </Empty>
    ) : (
      <div className="empty">
        <Waiting on="Cutting out the boxes" />
      </div>
    );
  const judgeInView = (verdict: "yes" | "no"): void => {
    const seen = open.filter((tile) => isInView(grid.current?.children[tiles.indexOf(tile)]));
    if (seen.length > 0) judge(seen, { verdict });
  };
  // A yes to one box takes its page out of the queue, and with it the page's other boxes.
  const orphan = open.find(({ page }) => page.regions.some(({ verdict }) => verdict === "yes"));
  const leave = (): void => {
    if (orphan && !isWarned) {
      setWarned(true);
      setChosen(tiles.indexOf(orphan));
    } else onDone();
  };
  return (
    <>
      <div className="tools sheet-tools">
        <h1>
          {open.length > 0 ? `${open.length} of ${counted(tiles.length, "crop")} to judge` : "This sheet is judged"}
        </h1>
        {isWarned && orphan && <Problem of="Judge this crop first: its page will not come up again." />}
        <button type="button" className="quiet" onClick={() => zoom(tiles[current])}>
          Open the page <kbd>Enter</kbd>
        </button>
        <KeyButton name="shift+y" onPress={() => judgeInView("yes")}>
          Yes to the rest in view
        </KeyButton>
        <KeyButton name="shift+n" onPress={() => judgeInView("no")}>
          No to the rest in view
        </KeyButton>
      </div>
      <ul className="crops scroller" ref={grid}>
        {tiles.map((tile, at) => (
          <li key={tile.region?.id ?? tile.page.unit} data-verdict={verdictOf(tile)} aria-current={at === current}>
            <button
              type="button"
              data-whole={!tile.region}
              onFocus={() => setChosen(at)}
              onClick={({ detail }) => (detail === 1 ? setChosen(at) : zoom(tiles[detail ? at : current]))}
            >
              <span className="crop">
                <TilePicture tile={tile} />
              </span>
              <span className="caption">
                <span>
                  {!tile.region && "Whole page · "}
                  {nameOf(tile.page)}
                </span>
                <Badge verdict={verdictOf(tile)} />
              </span>
            </button>
          </li>
        ))}
      </ul>
      <VerdictBar of="page" onJudge={tiles.length > 0 ? (opinion) => judge([tiles[current]], opinion) : undefined}>
        <KeyButton name="s" onPress={leave}>
          {isWarned && orphan ? "Go on anyway" : "Next sheet"}
        </KeyButton>
      </VerdictBar>
    </>
  );
}
