/** The line above a review or a side line. It says what this is, and has the ways back. */

import type { Snapshot } from "../../shell/connection/protocol";
import type { Context } from "../../shell/context";
import { button, h } from "../../shell/dom";
import type { Dialogs } from "../../shell/panels/dialogs";

export class ReviewBar {
  readonly element: HTMLElement;
  private readonly about = h("small");
  private readonly playOn: HTMLButtonElement;
  private readonly title = h("strong");
  private readonly back: HTMLButtonElement;
  private effect: string | null = null;

  constructor(
    private readonly context: Context,
    private readonly dialogs: () => Dialogs,
  ) {
    const { tr } = context.words;
    this.playOn = button(tr("Play on from here"), () => this.confirm());
    this.back = button("", () => context.tell({ type: "leave" }), "sw-primary");
    this.element = h(
      "div",
      { class: "sw-review-bar", role: "group" },
      this.title,
      this.about,
      h("div", { class: "sw-choices" }, this.playOn, this.back),
    );
  }

  show({ mode, review }: Snapshot): void {
    const { tr } = this.context.words;
    this.element.hidden = mode !== "review";
    this.element.classList.toggle("sw-side-line", mode === "review" && !review);
    this.title.textContent = this.element.ariaLabel = review ? tr("Review") : tr("Side line");
    this.back.textContent = review ? tr("Back to my game") : tr("Back to the game");
    this.playOn.hidden = !review;
    this.about.textContent = review?.about ?? tr("Nothing that you do here changes the game.");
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
