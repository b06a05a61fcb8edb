/** The panel with the rules in brief, and the keys. */

import { h } from "../dom";
import { keyList } from "../input/keys";
import type { Words } from "../words";
import type { Panel } from "./side";

export function rulesPanel(words: Words, inBrief: string[]): Panel {
  const { tr } = words;
  const rules = [...inBrief, tr("Drag cards, or click one to send it to its best place.")];
  const keys = keyList(words).flatMap(([key, meaning]) => [h("dt", {}, key), h("dd", {}, meaning)]);
  const element = h(
    "div",
    { class: "sw-help" },
    h("ul", {}, ...rules.map((rule) => h("li", {}, rule))),
    h("dl", {}, ...keys),
  );
  return { title: tr("Rules"), element };
}
