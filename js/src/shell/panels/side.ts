/** The home of the panels: beside the table where there is width, and otherwise a sheet. */

import { ICONS } from "../bars/icons";
import { h, iconButton } from "../dom";
import type { Words } from "../words";
import type { Panel } from "./panel";

export class Side {
  readonly element: HTMLElement;
  private readonly tabs = h("div", { class: "sw-tabs", role: "tablist" });
  private readonly body = h("div", { class: "sw-panel-body", role: "tabpanel", tabindex: "0" });
  /** In the order that they were opened. */
  private panels: Panel[] = [];
  private front?: Panel;

  /** `changed` is told of a panel that the player has just closed. */
  constructor(
    { tr }: Words,
    all: Panel[],
    private readonly changed: (closed?: Panel) => void,
  ) {
    const close = iconButton(tr("Close panel"), ICONS.Close, () => this.closeFront());
    close.classList.add("sw-close");
    const top = h("div", { class: "sw-panel-top" }, this.tabs, close);
    this.element = h("div", { class: "sw-panel", hidden: "" }, top, this.body);
    for (const { element } of all) element.hidden = true;
    this.body.append(...all.map(({ element }) => element));
  }

  isInFront(panel: Panel): boolean {
    return panel === this.front;
  }

  open(panel: Panel): void {
    if (!this.panels.includes(panel)) this.panels.push(panel);
    this.show(panel);
    this.changed();
  }

  close(panel: Panel, byPlayer = false): void {
    if (!this.panels.includes(panel)) return;
    this.panels = this.panels.filter((each) => each !== panel);
    this.show(panel === this.front ? this.panels.at(-1) : this.front);
    this.changed(byPlayer ? panel : undefined);
  }

  /** Returns whether a panel was open. */
  closeFront(): boolean {
    const { front } = this;
    if (front) this.close(front, true);
    return !!front;
  }

  /** Scrolls the panel, and nothing else, until that part of it shows. */
  reveal(part: HTMLElement): void {
    if (!part.offsetHeight || !this.body.contains(part)) return;
    const [inner, outer] = [part.getBoundingClientRect(), this.body.getBoundingClientRect()];
    this.body.scrollTop += Math.min(
      inner.top - outer.top,
      Math.max(0, inner.bottom - outer.bottom),
    );
  }

  focus(): void {
    this.body.focus({ preventScroll: true });
  }

  private show(front: Panel | undefined): void {
    if (this.front) this.front.element.hidden = true;
    this.front = front;
    this.element.hidden = !front;
    if (!front) return;
    front.element.hidden = false;
    this.body.ariaLabel = front.title;
    this.tabs.replaceChildren(
      ...this.panels.map((panel) => {
        const attributes = { type: "button", role: "tab", "aria-selected": `${panel === front}` };
        const tab = h("button", { ...attributes, class: "sw-button" }, panel.title);
        tab.addEventListener("click", () => {
          this.open(panel);
          this.focus();
          this.element.scrollIntoView({ block: "nearest" });
        });
        return tab;
      }),
    );
  }
}
