import { type ReactNode, useLayoutEffect, useRef } from "react";
import { Stored } from "../api/stored.ts";
import { takeFocus } from "../frame/keys.ts";
import { here } from "../frame/route.tsx";

const MOST_PLACES = 50;
const places = new Stored<[address: string, top: number][]>(sessionStorage, "scrolled", []);

/** A screen that the keys scroll, and that comes back to where it was. `isReady` says when it has its full length. */
export function Scroller({ isReady = true, children }: { isReady?: boolean; children: ReactNode }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const address = here();
  useLayoutEffect(() => takeFocus(element.current), []);
  useLayoutEffect(() => {
    if (isReady) element.current?.scrollTo(0, new Map(places.get()).get(address) ?? 0);
  }, [address, isReady]);
  const remember = (): void => {
    const others = places.get().filter(([known]) => known !== address);
    if (isReady) places.set([...others.slice(-MOST_PLACES), [address, element.current?.scrollTop ?? 0]]);
  };
  return (
    <div className="scroller" ref={element} tabIndex={-1} onScroll={remember}>
      {children}
    </div>
  );
}
