/** A review's panel: the fair analysis with its chart and mistakes, and then the solver's hindsight. */

import type { AnalysisState, Snapshot } from "../connection/protocol";
import type { Intent } from "../connection/scene";
import type { Context } from "../context";
import { button, h } from "../dom";
import { offer } from "../panels/assistance";
import { Chart, SIGNS, verdictName } from "./chart";

export class ReviewPanel {
  readonly title: string;
  readonly element: HTMLElement;
  private readonly chart: Chart;
  private readonly summary = h("p", { class: "sw-summary" });
  private readonly faults = h("div", { class: "sw-offer", role: "group" });
  private readonly caveats = h("small");
  private drawn?: string;

  /** `notices` go under the chart. `turn` sends a request whose answer is about the cards. */
  constructor(
    private readonly context: Context,
    notices: HTMLElement[],
    private readonly turn: (intent: Intent) => void,
  ) {
    const { words } = context;
    const { tr } = words;
    this.title = tr("Review");
    this.faults.ariaLabel = tr("Mistakes");
    this.chart = new Chart(words, this.look);
    const questions = [
      offer(tr("With hindsight, looking at the hidden cards:"), [
        button(tr("Where did it go wrong?"), () => turn({ type: "ask", question: "hindsight" })),
        button(tr("Show me"), () => turn({ type: "ask", question: "show" })),
      ]),
      offer(tr("Plays fair:"), [button(tr("Watch the expert"), () => turn({ type: "watch" }))]),
    ];
    for (const each of questions) each.classList.add("sw-for-solver");
    const fair = [this.summary, this.chart.element, this.faults];
    this.element = h(
      "div",
      { class: "sw-review" },
      ...fair,
      ...notices,
      ...questions,
      this.caveats,
    );
  }

  private readonly look = (to: number) => this.turn({ type: "look", to });

  show({ analysis, review, solver }: Snapshot, busy: boolean): void {
    if (!analysis || !review) return;
    this.chart.show(analysis.points, review.parted, busy);
    this.summary.textContent = analysis.text;
    this.caveats.textContent = this.context.words.sentences(...analysis.caveats);
    this.element.classList.toggle("sw-working", !!solver.working_on);
    // The summary is above the chart, so the notice that repeats it keeps only its button.
    this.element.classList.toggle("sw-at-summary", review.notice?.text === analysis.text);
    this.showFaults(analysis.points);
  }

  private showFaults(points: AnalysisState["points"]): void {
    const key = JSON.stringify(points);
    if (key === this.drawn) return;
    this.drawn = key;
    const { words } = this.context;
    const { tr, trPlural } = words;
    const faults = points.filter(({ verdict }) => verdict !== "good");
    const buttons = faults.map(({ look_at: position, verdict, loss }) => {
      const element = button(`${position + 1}${SIGNS[verdict]}`, () => this.look(position));
      element.dataset.verdict = verdict;
      element.ariaLabel = element.title = trPlural(
        "Move {number}: {verdict}, {count} point",
        "Move {number}: {verdict}, {count} points",
        {
          number: position + 1,
          verdict: verdictName(words, verdict),
          count: Math.round(100 * loss),
        },
      );
      return element;
    });
    const label = faults.length
      ? tr("Go to a mistake, by its move:")
      : tr("No decision gave up much against the expert's plan.");
    this.faults.hidden = points.length < 2;
    this.faults.replaceChildren(h("small", {}, label), ...buttons);
  }
}
