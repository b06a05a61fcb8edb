/** The panel under the board that offers the solver, the expert and compound moves. */

import type { Question, Snapshot, SolverState, Switch } from "../connection/protocol";
import type { Intent } from "../connection/scene";
import { button, h } from "../dom";
import { withCardsNamed } from "../words";

const QUESTIONS: Record<Question, string> = {
  can_win: "Can I still win?",
  show: "Show me",
  review: "Where did it go wrong?",
};

export class Assistance {
  readonly element: HTMLElement;
  readonly switches: Record<"expert_hints" | "compound", HTMLButtonElement>;
  private readonly answer = h("span", { "aria-live": "polite" });
  private readonly stop: HTMLButtonElement;
  private readonly back: HTMLButtonElement;
  private solver?: SolverState;

  constructor(
    ask: (intent: Intent) => void,
    toggle: (option: Switch) => void,
    private readonly refocus: () => void,
  ) {
    const questions = Object.entries(QUESTIONS).map(([question, label]) =>
      button(label, () => ask({ type: "ask", question: question as Question })),
    );
    this.switches = {
      expert_hints: button("Expert advice", () => toggle("expert_hints")),
      compound: button("Compound moves", () => toggle("compound")),
    };
    this.switches.expert_hints.title = "Hints and the coach follow the expert";
    this.switches.compound.title =
      "Drop a mixed-suit sequence, and its single moves are made for you";
    const fair = [
      button("Watch the expert", () => ask({ type: "watch" })),
      ...Object.values(this.switches),
    ];
    this.stop = button("Stop looking", () => ask({ type: "cancel" }));
    this.back = button(
      "Go back there",
      () => ask({ type: "seek", to: this.solver?.mark ?? 0 }),
      "sw-primary",
    );
    this.element = h(
      "div",
      { class: "sw-assistance sw-for-games", hidden: "" },
      h(
        "div",
        { class: "sw-offers" },
        offer("Looks at the hidden cards:", questions),
        offer("Plays fair:", fair),
      ),
      h("div", { class: "sw-answer" }, this.answer, this.stop, this.back),
    );
  }

  show({ solver, move_count }: Snapshot): void {
    const text = solver.text || (solver.missing ?? "");
    this.solver = solver;
    const hadFocus = this.element.querySelector(".sw-answer :focus");
    this.stop.hidden = !solver.working_on;
    this.back.hidden = solver.mark === null || solver.mark === move_count;
    if (hadFocus instanceof HTMLElement && hadFocus.hidden) this.refocus();
    this.element.classList.toggle("sw-working", !!solver.working_on);
    if (text === this.answer.title) return;
    this.answer.title = text;
    this.answer.replaceChildren(...withCardsNamed(text));
    if (text && this.element.matches(":focus-within"))
      this.answer.scrollIntoView({ block: "nearest" });
  }
}

function offer(label: string, buttons: HTMLElement[]): HTMLElement {
  return h("div", { role: "group", "aria-label": label }, h("small", {}, label), ...buttons);
}
