/** The panel with the rules in brief, and the keys. */

import { h } from "../dom";
import { KEY_LIST } from "../input/keys";
import type { Panel } from "./side";

const HOW_TO_MOVE = "Drag cards, or click one to send it to its best place.";

export function rulesPanel(rules: string[]): Panel {
  const keys = KEY_LIST.flatMap(([key, meaning]) => [h("dt", {}, key), h("dd", {}, meaning)]);
  const element = h(
    "div",
    { class: "sw-help" },
    h("ul", {}, ...[...rules, HOW_TO_MOVE].map((rule) => h("li", {}, rule))),
    h("dl", {}, ...keys),
  );
  return { title: "Rules", element };
}
