/** Opens a dialog over the board, and keeps the focus in it. */

import { button, h } from "../dom";

export class Dialogs {
  readonly element = h("div", { class: "sw-backdrop", hidden: "" });

  /** `behind` is what a dialog shuts off, and `opened` brings one into the window. */
  constructor(
    private readonly behind: HTMLElement[],
    private readonly opened: () => void,
  ) {
    this.element.addEventListener("click", ({ target }) => {
      if (target === this.element) this.close();
    });
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  /** Keeps Tab inside the dialog. Outside it, the next keys would go to the notebook. */
  tab(event: KeyboardEvent): void {
    const stops = [
      ...this.element.querySelectorAll<HTMLElement>(
        "button, :checked, input:enabled:not([type=radio]), [tabindex]",
      ),
    ];
    const at = stops.indexOf(event.target as HTMLElement);
    stops.at((event.shiftKey ? Math.max(at, 0) - 1 : at + 1) % stops.length)?.focus();
    event.preventDefault();
  }

  close(): boolean {
    if (!this.isOpen) return false;
    for (const element of this.behind) element.inert = false;
    this.element.hidden = true;
    this.element.replaceChildren();
    return true;
  }

  choices(dismiss: string, ...others: HTMLElement[]): HTMLElement {
    return h(
      "div",
      { class: "sw-choices" },
      button(dismiss, () => this.close()),
      ...others,
    );
  }

  open(title: string, content: HTMLElement[], wide = false): HTMLElement {
    const attributes = {
      class: wide ? "sw-dialog sw-wide" : "sw-dialog",
      role: "dialog",
      "aria-modal": "true",
      "aria-label": title,
    };
    const panel = h("div", attributes, h("strong", {}, title), ...content);
    this.element.replaceChildren(panel);
    this.element.hidden = false;
    for (const element of this.behind) element.inert = true;
    this.opened();
    return panel;
  }
}
