/** The panel with the rules in brief, and the keys. */

import { h } from "../dom";
import { keyList } from "../input/keys";
import type { Panel, PanelContext } from "./panel";

export class Rules implements Panel {
  readonly title: string;
  readonly element: HTMLElement;

  constructor({ model, words }: PanelContext) {
    const { tr } = words;
    const inBrief = model.get("_words").rules;
    const rules = [...inBrief, tr("Drag cards, or click one to send it to its best place.")];
    const keys = keyList(words).flatMap(([key, meaning]) => [
      h("dt", {}, key),
      h("dd", {}, meaning),
    ]);
    this.element = h(
      "div",
      { class: "sw-help" },
      h("ul", {}, ...rules.map((rule) => h("li", {}, rule))),
      h("dl", {}, ...keys),
    );
    this.title = tr("Rules");
  }
}
