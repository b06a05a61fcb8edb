/** Which cards show and which are still to come, as Python has counted them. */

import type { CardsLeft } from "../../shell/connection/protocol";
import { h } from "../../shell/dom";
import { withCardsNamed } from "../../shell/names";
import type { Words } from "../../shell/words";

export function cardsLeft(words: Words, { ranks, suits, remarks }: CardsLeft): HTMLElement[] {
  const table = (title: string, counts: "showing" | "to_come") =>
    h(
      "table",
      {},
      h("caption", {}, title),
      h("tr", {}, h("td"), ...ranks.map((rank) => h("th", { scope: "col" }, rank))),
      ...suits.map((suit) =>
        h(
          "tr",
          {},
          h("th", { scope: "row", "aria-label": suit.name }, suit.symbol),
          ...suit[counts].map((count) => h("td", { class: count ? "" : "sw-none" }, String(count))),
        ),
      ),
    );
  return [
    ...remarks.map((remark) => h("p", {}, ...withCardsNamed(words, remark))),
    table(words.tr("Face up"), "showing"),
    table(words.tr("Still to come"), "to_come"),
  ];
}
