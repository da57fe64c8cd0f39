import { useLayoutEffect, useRef } from "react";

/** Calls `keep` when the component goes or the tab is reloaded or closed, so that nothing half done is lost. */
export function useBeforeLeaving(keep: () => void): void {
  const latest = useRef(keep);
  latest.current = keep;
  useLayoutEffect(() => {
    const leave = (): void => latest.current();
    addEventListener("pagehide", leave);
    return () => {
      removeEventListener("pagehide", leave);
      leave();
    };
  }, []);
}
