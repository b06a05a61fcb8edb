/** The panel that offers the solver and the expert, and counts the cards. */

import { ICONS } from "../../shell/bars/icons";
import type { Snapshot } from "../../shell/connection/protocol";
import { button, h } from "../../shell/dom";
import { offer, type Panel, type PanelContext } from "../../shell/panels/panel";
import { cardsLeft } from "./cards_left";

export class Help implements Panel {
  readonly title: string;
  readonly element: HTMLElement;
  readonly sources = ["assistance"];
  readonly menu = {
    icon: ICONS.Help,
    place: 40,
    only: "sw-for-games sw-not-in-review sw-not-strict",
  };
  private readonly missing = h("p", { class: "sw-aside" });
  private readonly counts = h("div");
  private readonly left = h("details", { class: "sw-cards-left" });
  private countedAt?: number;

  constructor(private readonly context: PanelContext) {
    const { ask, model, notices, words } = context;
    const { tr } = words;
    this.title = tr("Help");
    const questions = offer(tr("Looks at the hidden cards:"), [
      button(tr("Can I still win?"), () => this.canWin()),
      button(tr("Show me"), () => ask({ type: "review", opening: "show" })),
    ]);
    const watch = () => ask({ type: "review", opening: "watch" });
    const fair = offer(tr("Plays fair:"), [button(tr("Watch the expert"), watch)]);
    const answer = model.get("state").review ? [] : [notices.homes.assistance.element];
    for (const each of [questions, fair]) each.classList.add("sw-for-solver");
    this.left.append(h("summary", {}, tr("Cards left")), this.counts);
    this.left.open = true;
    const parts = [...answer, questions, fair, this.missing, this.left];
    this.element = h("div", { class: "sw-assistance" }, ...parts);
  }

  show({ solver, play, revision }: Snapshot): void {
    if (!play || play.is_strict) this.context.close(this);
    this.missing.hidden = !solver.offered || !solver.missing || solver.text === solver.missing;
    this.missing.textContent = solver.missing;
    this.element.classList.toggle("sw-working", !!solver.working_on);
    if (this.element.hidden || revision === this.countedAt) return;
    this.countedAt = revision;
    const { fetch, words } = this.context;
    fetch(
      { type: "cards_left" },
      (left) => this.counts.replaceChildren(...cardsLeft(words, left)),
      true,
    );
  }

  /** A sheet makes way, as the answer will be about the cards. */
  private canWin(): void {
    const { context } = this;
    context.notices.forget("assistance");
    if (!context.isWide()) context.close(this);
    context.ask({ type: "can_win" });
  }
}
