/** When the control that has the focus goes away, the next keys must not go to the notebook. */

/** Calls `refocus` whenever that happens within `root`. */
export function keepFocus(root: HTMLElement, refocus: () => void, signal: AbortSignal): void {
  let focused: Element | undefined;
  const isGone = (element: Element) => !element.isConnected || !!element.closest("[hidden]");
  root.addEventListener("focusin", ({ target }) => {
    focused = target as Element;
  });
  root.addEventListener("focusout", ({ target }) => {
    // Later, because an element that is being removed loses the focus first.
    queueMicrotask(() => {
      if (focused === target && !isGone(focused)) focused = undefined;
    });
  });
  const observer = new MutationObserver(() => {
    if (!focused || !isGone(focused)) return;
    focused = undefined;
    if (!isGone(root)) refocus();
  });
  observer.observe(root, { subtree: true, childList: true, attributeFilter: ["hidden"] });
  signal.addEventListener("abort", () => observer.disconnect());
}
