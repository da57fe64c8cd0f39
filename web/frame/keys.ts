import { useLayoutEffect, useRef } from "react";

/** By `KeyboardEvent.key`, with letters in lower case, and "shift+" before a shifted letter or arrow. */
export type Keys = Record<string, (() => unknown) | false | undefined>;

/** Holding down any other key acts once, so that a resting finger cannot judge one book after another. */
const REPEATING = /Arrow|^[jk+-]$/;

function nameOf({ key, shiftKey }: KeyboardEvent): string {
  if (/^[a-z]$/i.test(key)) return `${shiftKey ? "shift+" : ""}${key.toLowerCase()}`;
  return shiftKey && key.startsWith("Arrow") ? `shift+${key}` : key;
}

function belongsElsewhere(event: KeyboardEvent): boolean {
  const target = event.target as HTMLElement;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return true;
  if (document.querySelector("dialog[open]") || target.closest("input, textarea, select")) return true;
  return event.key === "Enter" && target.closest("a, button, summary") !== null;
}

/** Single keys that work anywhere on the screen, except while typing or in a dialog. */
export function useKeys(keys: Keys): void {
  const latest = useRef(keys);
  latest.current = keys;
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const act = latest.current[nameOf(event)];
      if (!act || belongsElsewhere(event)) return;
      event.preventDefault();
      if (!event.repeat || REPEATING.test(event.key)) act();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}

/** As an element's `ref`: a screen reader announces what has just come up, and Tab goes on from there. */
export function takeFocus(element: HTMLElement | null): void {
  if (!element?.contains(document.activeElement) && !document.querySelector("dialog[open]"))
    element?.focus({ preventScroll: true });
}
