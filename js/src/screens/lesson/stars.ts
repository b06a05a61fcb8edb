/** A lesson's stars: filled for those earned, hollow for the rest. */

import { h, svg } from "../../shell/dom";
import type { Words } from "../../shell/words";

const MOST_STARS = 3;
const STAR = `<path d="M12 3l2.8 5.9 6.4.8-4.7 4.4 1.2 6.4L12 17.4l-5.7 3.1 1.2-6.4L2.8 9.7l6.4-.8Z"/>`;

export function stars({ tr }: Words, earned: number): HTMLElement {
  const shapes = Array.from({ length: MOST_STARS }, (_, n) =>
    svg("0 0 24 24", STAR, n < earned ? "sw-star sw-earned" : "sw-star"),
  );
  const label = earned ? tr("{number} of 3 stars", { number: earned }) : tr("not passed yet");
  return h("span", { class: "sw-stars", role: "img", "aria-label": label }, ...shapes);
}
