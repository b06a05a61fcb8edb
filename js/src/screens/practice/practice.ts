/** The page of Learn that offers practice, and what the buttons on an exercise's notices do. */

import type { PracticeOffer } from "../../shell/connection/protocol";
import type { Context } from "../../shell/context";
import { button, h } from "../../shell/dom";
import type { Words } from "../../shell/words";

export function practicePage({ tr }: Words, offer: PracticeOffer, go: Context["ask"]) {
  const { text, is_due, puzzle: lesson } = offer;
  const onward = is_due
    ? button(tr("Start practising"), () => go({ type: "practise" }), "sw-primary")
    : lesson && button(tr("A puzzle on that"), () => go({ type: "lesson", lesson }), "sw-primary");
  return { name: tr("Practice"), content: [h("p", {}, text)], onward: onward || undefined };
}

export function practiceActions(ask: Context["ask"]) {
  return {
    next_aim: () => ask({ type: "next_aim" }),
    next_exercise: () => ask({ type: "next_exercise" }),
    show_answer: () => ask({ type: "hint" }),
  };
}
