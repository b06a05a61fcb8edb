/** The panel that offers the solver, the expert and compound moves. */

import type { Snapshot, Switch } from "../connection/protocol";
import type { Intent } from "../connection/scene";
import type { Context } from "../context";
import { button, h } from "../dom";

export class Assistance {
  readonly title: string;
  readonly element: HTMLElement;
  private readonly needingSolver: HTMLElement[];
  private readonly missing = h("p", { class: "sw-aside" });

  constructor(context: Context, notices: HTMLElement[], ask: (intent: Intent) => void) {
    const { tr } = context.words;
    this.title = tr("Assistance");
    const option = (name: Switch, label: string, title: string) => {
      const element = button(label, () => context.toggle(name));
      element.dataset.option = name;
      element.title = title;
      return element;
    };
    const questions = offer(tr("Looks at the hidden cards:"), [
      button(tr("Can I still win?"), () => ask({ type: "ask", question: "can_win" })),
      button(tr("Show me"), () => context.ask({ type: "review", opening: "show" })),
    ]);
    const expert = [
      button(tr("Watch the expert"), () => context.ask({ type: "review", opening: "watch" })),
      option("expert_hints", tr("Expert advice"), tr("Hints and the coach follow the expert")),
    ];
    const compound = option(
      "compound",
      tr("Compound moves"),
      tr("Drop a mixed-suit sequence, and its single moves are made for you"),
    );
    this.needingSolver = [questions, ...expert];
    const fair = offer(tr("Plays fair:"), [...expert, compound]);
    this.element = h("div", { class: "sw-assistance" }, ...notices, questions, fair, this.missing);
  }

  show({ solver }: Snapshot): void {
    for (const element of this.needingSolver) element.hidden = !solver.offered;
    this.missing.hidden = !solver.offered || !solver.missing || solver.text === solver.missing;
    this.missing.textContent = solver.missing;
    this.element.classList.toggle("sw-working", !!solver.working_on);
  }
}

export function offer(label: string, buttons: HTMLElement[]): HTMLElement {
  const attributes = { class: "sw-offer", role: "group", "aria-label": label };
  return h("div", attributes, h("small", {}, label), ...buttons);
}
