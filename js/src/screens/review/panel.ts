/** A review's panel: the fair analysis with its chart and mistakes, and then the solver's hindsight. */

import { ICONS } from "../../shell/bars/icons";
import type { AnalysisState, ChartPoint, Snapshot } from "../../shell/connection/protocol";
import type { Intent } from "../../shell/connection/scene";
import { button, h } from "../../shell/dom";
import { withCardsNamed } from "../../shell/names";
import { type MenuEntry, offer, type Panel, type PanelContext } from "../../shell/panels/panel";
import { save } from "../../shell/panels/share";
import { Chart } from "./chart";

export class Review implements Panel {
  readonly title: string;
  readonly element: HTMLElement;
  readonly menu: MenuEntry;
  readonly sources = ["review", "assistance"];
  private readonly chart: Chart;
  private readonly summary = h("p", { class: "sw-summary" });
  private readonly faults = h("div", { class: "sw-mistakes", role: "group" });
  private readonly answers = h("div", { class: "sw-answers" });
  private readonly download = h("div", { class: "sw-offer" });
  private readonly showings = h("div", { class: "sw-showings" });
  private readonly rematch: HTMLElement;
  private shownLuck?: string;
  private readonly caveats = h("small");
  private readonly buttons: HTMLButtonElement[] = [];
  private drawn?: string;
  private current?: HTMLElement;

  constructor(private readonly context: PanelContext) {
    const { words, model } = context;
    const { tr } = words;
    const { turn } = this;
    const isReview = !!model.get("state").review;
    const { review, assistance } = context.notices.homes;
    if (isReview) this.answers.append(review.element, assistance.element);
    this.menu = {
      name: tr("Review this game"),
      icon: ICONS.Review,
      place: 30,
      only: "sw-for-games sw-for-solver",
      choose: () => (isReview ? context.open("Review") : context.ask({ type: "review" })),
    };
    this.title = tr("Review");
    this.faults.ariaLabel = tr("Mistakes, the worst first");
    new ResizeObserver(() => this.uncover()).observe(this.answers);
    this.chart = new Chart(words, this.look);
    const questions = [
      offer(tr("With hindsight, looking at the hidden cards:"), [
        button(tr("Where did it go wrong?"), () => turn({ type: "hindsight" })),
        button(tr("Show me"), () => turn({ type: "show" })),
      ]),
      offer(tr("Plays fair:"), [
        button(tr("Watch the expert play on"), () => turn({ type: "watch" })),
      ]),
    ];
    for (const each of questions) each.classList.add("sw-for-solver");
    const download = () => context.fetch({ type: "download_review" }, save);
    this.download.append(button(tr("Download this review"), download));
    const watch = button(tr("Watch the expert play this deal"), () =>
      turn({ type: "watch_rematch" }),
    );
    this.rematch = h("div", { class: "sw-offer" }, watch);
    const fair = [this.summary, this.chart.element, this.faults, this.showings, this.rematch];
    this.element = h(
      "div",
      { class: "sw-review" },
      ...fair,
      this.answers,
      ...questions,
      this.download,
      this.caveats,
    );
  }

  isWanted = ({ review }: Snapshot) => !!review;

  /** Sends a request whose answer is about the cards. */
  private readonly turn = (intent: Intent) => {
    const { context } = this;
    if (["hindsight", "show", "watch"].includes(intent.type)) context.notices.forget("assistance");
    context.ask(intent);
    if (!context.isWide()) context.showFromTop();
  };

  private readonly look = ({ position, mistake }: ChartPoint) =>
    this.turn(mistake ? { type: "mistake", number: mistake } : { type: "look", to: position });

  show({ review, solver }: Snapshot, busy: boolean): void {
    if (!review) return;
    const { analysis } = review;
    this.chart.show(analysis.points, review.parted, busy);
    this.summary.textContent = analysis.text;
    this.caveats.textContent = this.context.words.sentences(...analysis.caveats);
    this.element.classList.toggle("sw-working", !!solver.working_on);
    // The summary is above the chart, so the notice that repeats it keeps only its button.
    this.element.classList.toggle("sw-at-summary", review.notice?.text === analysis.text);
    this.rematch.hidden = !analysis.has_rematch;
    this.showMistakes(analysis);
    this.showLuck(analysis);
  }

  private showLuck({ showings }: AnalysisState): void {
    const key = JSON.stringify(showings);
    if (key === this.shownLuck) return;
    this.shownLuck = key;
    this.showings.hidden = !showings.length;
    this.showings.replaceChildren(
      ...showings.map(({ position, text }) => {
        const row = button("", () => this.turn({ type: "look", to: position }));
        row.append(h("span", {}, ...withCardsNamed(this.context.words, text)));
        return row;
      }),
    );
  }

  private showMistakes({ points, mistakes, here }: AnalysisState): void {
    const { tr } = this.context.words;
    this.faults.hidden = this.download.hidden = points.length < 2;
    const key = JSON.stringify(mistakes);
    if (key !== this.drawn) {
      this.drawn = key;
      // The buttons outlast their words, which come later, so that none goes under the hand.
      for (const [n, { verdict, name, text }] of mistakes.entries()) {
        const go = () => this.turn({ type: "mistake", number: n + 1 });
        const element = this.buttons[n] ?? button("", go);
        element.dataset.verdict = verdict;
        element.replaceChildren(h("span", {}, text), " ", h("b", {}, name));
        this.buttons[n] = element;
      }
      const none = h("small", {}, tr("No decision gave up much against the expert's plan."));
      if (this.faults.firstChild !== (this.buttons[0] ?? none))
        this.faults.replaceChildren(...(mistakes.length ? this.buttons : [none]));
    }
    for (const [n, element] of this.buttons.entries())
      element.ariaCurrent = n + 1 === here ? "true" : null;
    const before = this.current;
    this.current = this.buttons[(here ?? 0) - 1];
    if (this.current !== before) requestAnimationFrame(() => this.uncover());
  }

  /** Scrolls the mistake that is shown out from under its own answer. */
  private uncover(): void {
    const { current, answers, element } = this;
    if (!current || !answers.offsetHeight) return;
    const covered = current.getBoundingClientRect().bottom - answers.getBoundingClientRect().top;
    if (covered > 0) element.parentElement?.scrollBy(0, covered);
  }
}
