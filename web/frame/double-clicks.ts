/**
 * The first click of a double click may change the screen, and the second would then act on something that nobody has
 * seen. So it counts only on controls that say `data-repeats`.
 */
export function ignoreSecondClicks(): void {
  const ignore = (event: MouseEvent): void => {
    const control = (event.target as Element).closest?.("button, a");
    if (event.detail < 2 || !control || control.hasAttribute("data-repeats")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", ignore, { capture: true });
}
