/** The coach's line under the board. Its height is fixed, so a remark never shifts the table. */

import type { Remark } from "../connection/protocol";
import { button, h } from "../dom";
import { withCardsNamed } from "../words";

export class CoachLine {
  readonly element: HTMLElement;
  private readonly text = h("span", { "aria-live": "polite" });
  private readonly lesson: HTMLButtonElement;
  private remark: Remark | null = null;

  constructor(
    study: (lesson: string) => void,
    private readonly refocus: () => void,
  ) {
    this.lesson = button("Open the lesson", () => this.remark && study(this.remark.lesson));
    this.lesson.hidden = true;
    this.element = h("div", { class: "sw-coach" }, h("b", {}, "Coach"), this.text, this.lesson);
  }

  show(on: boolean, remark: Remark | null): void {
    this.element.hidden = !on;
    if (remark?.text === this.remark?.text) return;
    this.remark = remark;
    if (!remark && this.lesson.matches(":focus")) this.refocus();
    this.lesson.hidden = !remark;
    this.text.title = remark?.text ?? "";
    this.text.replaceChildren(...(remark ? withCardsNamed(remark.text) : []));
  }
}
