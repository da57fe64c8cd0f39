import type { MouseEvent, ReactNode } from "react";
import type { Verdict } from "../../src/labels/label.ts";
import { useKeys } from "../frame/keys.ts";

/** A clicked button that took the focus would take the next Enter too. */
const keepFocus = (event: MouseEvent): void => event.preventDefault();

export function KeyButton({
  name,
  onPress,
  verdict,
  children,
}: {
  name: string;
  onPress?: () => void;
  verdict?: Verdict;
  children: ReactNode;
}): ReactNode {
  useKeys({ [name]: onPress });
  return (
    <button type="button" data-verdict={verdict} disabled={!onPress} onClick={onPress} onMouseDown={keepFocus}>
      {children} <kbd>{name.replace("shift+", "⇧").toUpperCase()}</kbd>
    </button>
  );
}
