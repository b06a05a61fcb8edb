/** The notice on the table: how a game or a lesson stands, or that Python is out of reach. */

import type { Notice, NoticeAction, Snapshot } from "../connection/protocol";
import { button, h } from "../dom";
import { stars } from "../teach/stars";
import { authored, countOf, recordIn, withCardsNamed } from "../words";

const LABELS: Record<NoticeAction, string> = {
  undo: "Take back a move",
  new_game: "Play another",
  retry: "Try again",
  next: "Next lesson",
  real_game: "Play a real game",
  leave: "Back to my game",
  review: "Review the game",
  cancel: "Keep this game",
  dismiss: "Got it",
};

export const DISCONNECTED: Notice = {
  kind: "stuck",
  title: "Disconnected",
  text: "This board has lost its Python kernel. Run its cell again to play.",
  actions: [],
};

export function noticeFor(snapshot: Snapshot): Notice | undefined {
  const { status, dead_end, score, move_count, record, suits, lesson, solver } = snapshot;
  if (solver.working_on === "deal") {
    return {
      kind: "note",
      title: "Finding a winnable deal",
      text: solver.text,
      actions: ["cancel"],
    };
  }
  if (lesson) return lesson.notice ?? undefined;
  if (status === "won") {
    const tally = recordIn(record, suits);
    const lines = [`Score ${score}, in ${countOf(move_count, "move")}.`];
    if (tally) lines.push(`${countOf(suits, "suit")}: ${tally}.`);
    return { kind: "won", title: "You won!", text: lines.join("\n"), actions: ["new_game"] };
  }
  const actions: NoticeAction[] = ["undo", "review", "new_game"];
  if (status === "lost") {
    const text = "The stock is used up and no card can move.";
    return { kind: "stuck", title: "Game lost", text, actions };
  }
  return dead_end ? { kind: "stuck", title: "Dead end", text: dead_end, actions } : undefined;
}

export class Banner {
  readonly element = h("div", { class: "sw-banner", hidden: "" });
  private shown?: string;
  private isDismissible = false;

  /** `refocus` is called if the button that had the focus goes away. */
  constructor(
    private readonly actions: Record<Exclude<NoticeAction, "dismiss">, () => void>,
    private readonly refocus: () => void,
  ) {}

  /** Returns whether the notice is a new one. `language` is that of a teacher's text. */
  show(notice: Notice | undefined, language = ""): boolean {
    const { element } = this;
    const key = JSON.stringify(notice);
    if (key === this.shown) return false;
    this.shown = key;
    this.isDismissible = !!notice?.actions.includes("dismiss");
    if (element.matches(":focus-within")) this.refocus();
    element.hidden = !notice;
    element.dataset.kind = notice?.kind ?? "";
    element.replaceChildren(...(notice ? this.parts(notice, language) : []));
    return !!notice;
  }

  /** Puts away a notice that only informs, as it may lie over the cards that it speaks of. */
  dismiss(): void {
    if (!this.isDismissible) return;
    if (this.element.matches(":focus-within")) this.refocus();
    this.element.hidden = true;
  }

  focus(): void {
    this.element.querySelector<HTMLElement>(".sw-primary")?.focus({ preventScroll: true });
  }

  private parts(notice: Notice, language: string): HTMLElement[] {
    const { title, text, detail, code, actions } = notice;
    const words = h("div", { class: "sw-notice" }, h("strong", {}, title));
    if (notice.stars) words.firstElementChild?.append(stars(notice.stars));
    if (text && notice.is_authored) words.append(authored("span", text, language));
    else if (text) words.append(h("span", {}, ...withCardsNamed(text)));
    if (detail) words.append(h("small", {}, detail));
    if (code) words.append(h("pre", { class: "sw-sample", tabindex: "0" }, code));
    const buttons = actions.map((action, n) =>
      button(
        LABELS[action],
        action === "dismiss" ? () => this.dismiss() : this.actions[action],
        n === actions.length - 1 ? "sw-primary" : "",
      ),
    );
    return buttons.length ? [words, h("div", { class: "sw-choices" }, ...buttons)] : [words];
  }
}
