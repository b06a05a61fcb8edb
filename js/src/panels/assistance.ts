/** The panel that offers the solver and the expert. */

import type { Snapshot } from "../connection/protocol";
import type { Intent } from "../connection/scene";
import type { Context } from "../context";
import { button, h } from "../dom";

export class Assistance {
  readonly title: string;
  readonly element: HTMLElement;
  private readonly missing = h("p", { class: "sw-aside" });

  constructor(context: Context, notices: HTMLElement[], ask: (intent: Intent) => void) {
    const { tr } = context.words;
    this.title = tr("Help");
    const questions = offer(tr("Looks at the hidden cards:"), [
      button(tr("Can I still win?"), () => ask({ type: "ask", question: "can_win" })),
      button(tr("Show me"), () => context.ask({ type: "review", opening: "show" })),
    ]);
    const watch = () => context.ask({ type: "review", opening: "watch" });
    const fair = offer(tr("Plays fair:"), [button(tr("Watch the expert"), watch)]);
    this.element = h("div", { class: "sw-assistance" }, ...notices, questions, fair, this.missing);
  }

  show({ solver }: Snapshot): void {
    this.missing.hidden = !solver.offered || !solver.missing || solver.text === solver.missing;
    this.missing.textContent = solver.missing;
    this.element.classList.toggle("sw-working", !!solver.working_on);
  }
}

export function offer(label: string, buttons: HTMLElement[]): HTMLElement {
  const attributes = { class: "sw-offer", role: "group", "aria-label": label };
  return h("div", attributes, h("small", {}, label), ...buttons);
}
