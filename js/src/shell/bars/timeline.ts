/** The name of the deal, and the slider that steps through the game. */

import type { Snapshot } from "../connection/protocol";
import { h } from "../dom";
import { dealName } from "../names";
import type { Words } from "../words";

export class Timeline {
  readonly element: HTMLElement;
  private readonly deal = h("span", { class: "sw-deal sw-for-games" });
  private readonly mark = h("span", { class: "sw-mark" });
  private readonly slider = h("input", {
    type: "range",
    class: "sw-history",
    min: "0",
  });

  constructor(
    private readonly words: Words,
    seek: (to: number) => void,
  ) {
    this.slider.ariaLabel = words.tr("History");
    const track = h("span", { class: "sw-track sw-not-strict" }, this.slider, this.mark);
    this.element = h("div", { class: "sw-timeline" }, track, this.deal);
    this.slider.addEventListener("input", () => seek(this.slider.valueAsNumber));
  }

  /** While `busy`, the snapshot is behind the player, so it does not move the slider. */
  show(snapshot: Snapshot, busy: boolean): void {
    const { move_count: played, history_length: length, review } = snapshot;
    const mark = review?.last_win ?? null;
    this.deal.textContent = this.deal.title = dealName(this.words, snapshot);
    if (busy) return;
    this.slider.max = String(length);
    this.slider.value = String(played);
    this.mark.hidden = mark === null || mark > length;
    this.mark.style.setProperty("--sw-share", String((mark ?? 0) / (length || 1)));
    const { tr } = this.words;
    const values = { number: played, total: length, mark: mark ?? 0 };
    this.slider.ariaValueText =
      mark === null
        ? tr("Move {number} of {total}", values)
        : tr("Move {number} of {total}. The last win found is from move {mark}", values);
  }
}
