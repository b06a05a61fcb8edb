/** The live chance of a win, among the toolbar's figures. */

import type { MeterState } from "../connection/protocol";
import { h } from "../dom";
import type { Words } from "../words";

export class Meter {
  private readonly value = h("b", { "data-chance": "" });
  readonly element: HTMLElement;

  constructor({ tr }: Words) {
    const title = tr("The expert's chance of a win from here, without undo");
    this.element = h("span", { class: "sw-meter", title }, tr("Chance"), " ", this.value);
  }

  show(meter: MeterState | null): void {
    this.element.hidden = !meter;
    this.element.ariaBusy = String(!!meter?.is_working);
    this.element.style.setProperty("--sw-share", String(meter?.chance ?? 0));
    this.value.textContent = meter?.text ?? "";
  }
}
