/** The menu, for all that is not needed on every move. */

import { h, iconButton } from "../dom";
import type { MenuEntry } from "../panels/panel";
import type { Words } from "../words";
import { ICONS } from "./icons";

type Chosen = Required<Pick<MenuEntry, "name" | "choose">>;

export class Menu {
  readonly element: HTMLElement;
  private readonly list = h("div", { class: "sw-menu-list", hidden: "" });
  private readonly places = new Map<Element, number>();
  private readonly opener: HTMLElement;

  constructor({ tr }: Words, signal: AbortSignal) {
    this.opener = iconButton(tr("Menu"), ICONS.Menu, () => this.show(!this.isOpen));
    this.element = h("div", { class: "sw-menu" }, this.opener, this.list);
    this.show(false);
    const closeIfOutside = (event: Event) =>
      event.composedPath().includes(this.element) || this.close();
    for (const type of ["pointerdown", "focusin"])
      document.addEventListener(type, closeIfOutside, { capture: true, signal });
    this.element.addEventListener("keydown", (event) => this.walk(event));
  }

  add({ name, icon, place, only = "", choose }: MenuEntry & Chosen): HTMLButtonElement {
    const item = iconButton(name, icon, () => {
      this.close();
      choose();
    });
    item.className += ` ${only}`;
    this.places.set(item, place);
    const later = [...this.list.children].find((each) => (this.places.get(each) ?? 0) > place);
    this.list.insertBefore(item, later ?? null);
    return item;
  }

  /** Returns whether it was open. */
  close(): boolean {
    const { isOpen } = this;
    if (isOpen) this.show(false);
    return isOpen;
  }

  private get isOpen(): boolean {
    return !this.list.hidden;
  }

  private show(open: boolean): void {
    this.list.hidden = !open;
    this.opener.ariaExpanded = String(open);
  }

  private walk(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    if (!step || !this.isOpen) return;
    const items = [...this.element.querySelectorAll("button")].filter((item) => item.offsetParent);
    const at = items.indexOf(event.target as HTMLButtonElement);
    items.at((at + step) % items.length)?.focus({ preventScroll: true });
    event.preventDefault();
    event.stopPropagation();
  }
}
