/** The coach's panel, beside the table. */

import type { Snapshot } from "../../shell/connection/protocol";
import { h } from "../../shell/dom";
import type { Panel, PanelContext } from "../../shell/panels/panel";

export class Coach implements Panel {
  readonly title: string;
  readonly element: HTMLElement;
  readonly sources = ["coach"];
  readonly opensBehind = "Settings";

  constructor(private readonly context: PanelContext) {
    const { tr } = context.words;
    const about = tr("The coach explains a refused move, and speaks up after a slip or a blunder.");
    const notice = context.notices.homes.coach.element;
    this.title = tr("Coach");
    this.element = h("div", {}, notice, h("p", { class: "sw-aside" }, about));
  }

  /** In a tutorial the coach is on from the start, so it waits in the message bar. */
  isWanted({ play, course }: Snapshot): boolean {
    const { model, isWide } = this.context;
    return model.get("coach") && !!play && !play.is_strict && !course && isWide();
  }
}
