/** The notice on the table when a game is won, lost or stuck, or Python is out of reach. */
import { button, h } from "./dom";
import type { Snapshot } from "./protocol";
import { countOf, recordIn } from "./words";

export interface Notice {
  kind: "won" | "stuck" | "disconnected";
  title: string;
  text: string;
}

export const DISCONNECTED: Notice = {
  kind: "disconnected",
  title: "Disconnected",
  text: "This board has lost its Python kernel. Run its cell again to play.",
};

export function noticeFor(snapshot: Snapshot): Notice | undefined {
  const { status, dead_end, score, move_count, record, suits } = snapshot;
  if (status === "won") {
    const tally = recordIn(record, suits);
    const lines = [`Score ${score}, in ${countOf(move_count, "move")}.`];
    if (tally) lines.push(`${countOf(suits, "suit")}: ${tally}.`);
    return { kind: "won", title: "You won!", text: lines.join("\n") };
  }
  if (status === "lost") {
    return {
      kind: "stuck",
      title: "Game lost",
      text: "The stock is used up and no card can move.",
    };
  }
  return dead_end ? { kind: "stuck", title: "Dead end", text: dead_end } : undefined;
}

export class Banner {
  readonly element = h("div", { class: "sw-banner", hidden: "" });
  private readonly title = h("strong");
  private readonly text = h("span");

  constructor(undo: () => void, newGame: () => void) {
    this.element.append(
      h("div", { class: "sw-notice" }, this.title, this.text),
      h(
        "div",
        { class: "sw-choices" },
        button("Take back a move", undo, "sw-take-back"),
        button("Play another", newGame, "sw-primary"),
      ),
    );
  }

  show(notice: Notice | undefined): void {
    this.element.hidden = !notice;
    this.element.dataset.kind = notice?.kind ?? "";
    this.title.textContent = notice?.title ?? "";
    this.text.textContent = notice?.text ?? "";
  }
}
