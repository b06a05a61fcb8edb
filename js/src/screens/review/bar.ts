/** The line above a review. It says what this is, and has the two ways back to playing. */

import type { Snapshot } from "../../shell/connection/protocol";
import type { Context } from "../../shell/context";
import { button, h } from "../../shell/dom";
import type { Dialogs } from "../../shell/panels/dialogs";

export class ReviewBar {
  readonly element: HTMLElement;
  private readonly about = h("small");
  private readonly playOn: HTMLButtonElement;
  private effect: string | null = null;

  constructor(
    private readonly context: Context,
    private readonly dialogs: () => Dialogs,
  ) {
    const { tr } = context.words;
    this.playOn = button(tr("Play on from here"), () => this.confirm());
    const back = button(tr("Back to my game"), () => context.tell({ type: "leave" }), "sw-primary");
    this.element = h(
      "div",
      { class: "sw-review-bar", role: "group", "aria-label": tr("Review") },
      h("strong", {}, tr("Review")),
      this.about,
      h("div", { class: "sw-choices" }, this.playOn, back),
    );
  }

  show({ review }: Snapshot): void {
    this.element.hidden = !review;
    this.about.textContent = review?.about ?? "";
    this.effect = review?.play_on ?? null;
    this.playOn.ariaDisabled = String(!this.effect);
  }

  private confirm(): void {
    const { ask, tell, say, words } = this.context;
    const { tr } = words;
    if (!this.effect) {
      say(tr("This is where your game stands."));
      return;
    }
    tell({ type: "playback", action: "pause" });
    const dialogs = this.dialogs();
    const agree = () => {
      dialogs.close();
      ask({ type: "play_on" });
    };
    const yes = button(tr("Play on"), agree, "sw-primary");
    dialogs.open(tr("Play on from here"), [
      h("p", {}, this.effect),
      dialogs.choices(tr("Stay in the review"), yes),
    ]);
    yes.focus({ preventScroll: true });
  }
}
