/** The panel that offers the solver, the expert and compound moves. */

import type { Question, Snapshot, Switch } from "../connection/protocol";
import type { Intent } from "../connection/scene";
import type { Context } from "../context";
import { button, h } from "../dom";

const QUESTIONS: Record<Question, string> = {
  can_win: "Can I still win?",
  show: "Show me",
  review: "Where did it go wrong?",
};

export class Assistance {
  readonly title = "Assistance";
  readonly element: HTMLElement;
  private readonly needingSolver: HTMLElement[];
  private readonly missing = h("p", { class: "sw-aside" });

  constructor(context: Context, answer: HTMLElement, ask: (intent: Intent) => void) {
    const option = (name: Switch, label: string, title: string) => {
      const element = button(label, () => context.toggle(name));
      element.dataset.option = name;
      element.title = title;
      return element;
    };
    const questions = offer(
      "Looks at the hidden cards:",
      Object.entries(QUESTIONS).map(([question, label]) =>
        button(label, () => ask({ type: "ask", question: question as Question })),
      ),
    );
    const expert = [
      button("Watch the expert", () => ask({ type: "watch" })),
      option("expert_hints", "Expert advice", "Hints and the coach follow the expert"),
    ];
    const compound = option(
      "compound",
      "Compound moves",
      "Drop a mixed-suit sequence, and its single moves are made for you",
    );
    this.needingSolver = [questions, ...expert];
    const fair = offer("Plays fair:", [...expert, compound]);
    this.element = h("div", { class: "sw-assistance" }, answer, questions, fair, this.missing);
  }

  show({ solver }: Snapshot): void {
    for (const element of this.needingSolver) element.hidden = !solver.offered;
    this.missing.hidden = !solver.offered || !solver.missing || solver.text === solver.missing;
    this.missing.textContent = solver.missing;
    this.element.classList.toggle("sw-working", !!solver.working_on);
  }
}

function offer(label: string, buttons: HTMLElement[]): HTMLElement {
  const attributes = { class: "sw-offer", role: "group", "aria-label": label };
  return h("div", attributes, h("small", {}, label), ...buttons);
}
