/** The live chance of a win, among the toolbar's figures. */

import type { MeterState } from "../connection/protocol";
import { h } from "../dom";

export class Meter {
  private readonly value = h("b", { "data-chance": "" });
  readonly element = h(
    "span",
    { class: "sw-meter", title: "The expert's chance of a win from here, without undo" },
    "Chance ",
    this.value,
  );

  show(meter: MeterState | null): void {
    this.element.hidden = !meter;
    this.element.ariaBusy = String(!!meter?.is_working);
    this.element.style.setProperty("--sw-share", String(meter?.chance ?? 0));
    this.value.textContent = meter?.text ?? "";
  }
}
