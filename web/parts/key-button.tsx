import type { MouseEvent, ReactNode } from "react";
import type { Verdict } from "../../src/labels/label.ts";
import { useKeys } from "../frame/keys.ts";

/** A clicked button that took the focus would take the next Enter too. A field is left, which saves what it holds. */
export function keepFocusOff(event: MouseEvent): void {
  event.preventDefault();
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
}

export function KeyButton({
  name,
  onPress,
  verdict,
  repeats,
  children,
}: {
  name: string;
  onPress?: () => void;
  verdict?: Verdict;
  /** Clicking it twice is meant to act twice. */
  repeats?: boolean;
  children: ReactNode;
}): ReactNode {
  useKeys({ [name]: onPress });
  return (
    <button
      type="button"
      data-verdict={verdict}
      data-repeats={repeats}
      disabled={!onPress}
      onClick={onPress}
      onMouseDown={keepFocusOff}
    >
      {children} <kbd>{name.replace("shift+", "⇧").toUpperCase()}</kbd>
    </button>
  );
}
