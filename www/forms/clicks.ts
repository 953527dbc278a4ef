function dropRepeats(event: MouseEvent): void {
  if (event.detail > 1) {
    event.preventDefault();
    event.stopPropagation();
  } else removeEventListener("click", dropRepeats, true);
}

/**
 * A click handler for an action that takes its own button away. The rest of a double click is
 * dropped, since it would land on whatever has moved under the pointer.
 */
export const singleClick = (action: () => void) => (): void => {
  addEventListener("click", dropRepeats, true);
  action();
};
