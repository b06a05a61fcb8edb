/** The panel that tells how the game was played: the chart, the summary and the mistakes. */

import type { AnalysisState, Snapshot } from "../connection/protocol";
import type { Context } from "../context";
import { button, h } from "../dom";
import { withCardsNamed } from "../names";
import { Chart, SIGNS, verdictName } from "./chart";

export class AnalysisPanel {
  readonly title: string;
  readonly element: HTMLElement;
  private readonly chart: Chart;
  private readonly summary = h("p", { class: "sw-summary" });
  private readonly here = h("p", { class: "sw-verdict", "aria-live": "polite" });
  private readonly faults = h("div", {
    class: "sw-offer",
    role: "group",
  });
  private readonly caveats = h("small");
  private readonly buttons: Record<"start" | "stop" | "retry" | "end", HTMLButtonElement>;
  private length = 0;
  /** The mistake to try first: the one on the table, or else the worst. */
  private number = 1;
  private drawn?: string;

  /** `looked` is called when the player turns to the cards of some decision. */
  constructor(
    private readonly context: Context,
    private readonly looked: () => void,
  ) {
    const { ask, words } = context;
    const { tr } = words;
    this.title = tr("Analysis");
    this.faults.ariaLabel = tr("Mistakes");
    this.chart = new Chart(words, this.look);
    this.buttons = {
      retry: button(
        tr("Try it again"),
        () => ask({ type: "try_again", number: this.number }),
        "sw-primary",
      ),
      start: button(tr("Analyse this game"), () => ask({ type: "analyse" }), "sw-primary"),
      stop: button(tr("Stop"), () => ask({ type: "stop_analysis" })),
      end: button(tr("Back to the end"), () => this.look(this.length)),
    };
    const choices = h("div", { class: "sw-offer" }, ...Object.values(this.buttons));
    const parts = [this.summary, this.chart.element, this.faults, choices, this.here, this.caveats];
    this.element = h("div", { class: "sw-analysis" }, ...parts);
  }

  private readonly look = (to: number) => {
    this.context.ask({ type: "look", to });
    this.looked();
  };

  show({ analysis, move_count, history_length }: Snapshot, busy: boolean): void {
    const { start, stop, retry, end } = this.buttons;
    const { tr, sentences } = this.context.words;
    const points = analysis?.points ?? [];
    this.length = history_length;
    this.number = analysis?.here?.number ?? 1;
    this.chart.show(points, move_count, busy);
    this.summary.textContent =
      analysis?.text ??
      tr(
        "The analysis judges each decision by what you could see, and tells your play apart from the cards.",
      );
    const isLookingBack = points.length > 0 && move_count < history_length;
    this.caveats.textContent = sentences(
      isLookingBack &&
        tr(
          "If you go back by the chart and play on, that line does not count. Your game stays in My games.",
        ),
      ...(analysis?.caveats ?? []),
    );
    stop.hidden = !analysis?.is_working;
    start.hidden =
      !!analysis && (analysis.is_working || (points.length > 0 && !analysis.is_behind));
    start.textContent = points.length ? tr("Add the newer moves") : tr("Analyse this game");
    retry.hidden = points.every(({ verdict }) => verdict === "good");
    end.hidden = !isLookingBack;
    this.showVerdict(analysis);
    this.showFaults(points);
  }

  private showVerdict(analysis: AnalysisState | null): void {
    const here = analysis?.here;
    this.here.hidden = !here;
    if (here && this.here.firstChild?.textContent !== here.heading)
      this.here.replaceChildren(
        h("strong", {}, here.heading),
        " ",
        ...withCardsNamed(this.context.words, here.text),
      );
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
