/** Every panel of a board, and when each one opens. */

import type { Snapshot } from "../connection/protocol";
import type { Intent } from "../connection/scene";
import type { Context } from "../context";
import { h } from "../dom";
import type { Notices } from "../notices/notices";
import { ReviewPanel } from "../review/panel";
import { Assistance } from "./assistance";
import { TextPanel } from "./code";
import { Games } from "./games";
import { rulesPanel } from "./rules";
import { Settings } from "./settings";
import { Share } from "./share";
import { type Panel, Side } from "./side";

export interface PanelHost {
  isWide(): boolean;
  /** A panel has opened or closed. */
  changed(): void;
  /** Brings the sheet into the window. */
  reveal(): void;
  /** Brings the cards into the window, with the words about them. */
  showFromTop(): void;
}

export class Panels {
  readonly side: Side;
  readonly assistance: Assistance;
  readonly review: ReviewPanel;
  readonly games: Games;
  readonly rules: Panel;
  readonly share: Share;
  readonly settings: Settings;
  readonly output: TextPanel;
  private readonly python: TextPanel;
  private readonly coach: Panel;
  /** What last opened or closed each panel that does so by itself. */
  private readonly wanted = new Map<Panel, boolean>();
  private readonly isReview: boolean;

  constructor(
    private readonly context: Context,
    private readonly notices: Notices,
    private readonly host: PanelHost,
  ) {
    const { homes } = notices;
    const { words } = context;
    const { tr } = words;
    this.isReview = context.model.get("state").mode === "review";
    const answers = [homes.review.element, homes.assistance.element];
    this.assistance = new Assistance(context, this.isReview ? [] : answers, (ask) =>
      this.assist(ask),
    );
    this.review = new ReviewPanel(context, this.isReview ? answers : [], (intent) => {
      if (intent.type === "ask" || intent.type === "watch") notices.forget("assistance");
      context.ask(intent);
      if (!host.isWide()) host.showFromTop();
    });
    this.games = new Games(words, context.tell, (intent) => {
      if (!host.isWide()) this.side.close(this.games);
      context.ask(intent);
    });
    this.rules = rulesPanel(words, context.model.get("_words").rules);
    this.share = new Share(context, () => this.open(this.output));
    this.settings = new Settings(context);
    this.python = new TextPanel(words, "Python", tr("Python for this game"), context.say);
    this.output = new TextPanel(
      words,
      tr("Bot output"),
      tr("What the bot has printed"),
      context.say,
    );
    const about = h(
      "p",
      { class: "sw-aside" },
      tr("The coach explains a refused move, and speaks up after a slip or a blunder."),
    );
    this.coach = { title: tr("Coach"), element: h("div", {}, homes.coach.element, about) };
    const all = [...this.askedFor, this.python, this.output, this.coach];
    this.side = new Side(words, all, (closed) => {
      if (closed === this.python) context.toggle("show_code");
      host.changed();
    });
  }

  private get askedFor(): Panel[] {
    return [this.assistance, this.review, this.games, this.rules, this.share, this.settings];
  }

  /** Which of the panels that a player asks for is in front, or -1. */
  get numberInFront(): number {
    return this.askedFor.findIndex((panel) => this.side.isInFront(panel));
  }

  reopen(number: number): void {
    const panel = this.askedFor[number];
    if (panel) this.side.open(panel);
  }

  closeAskedFor(): void {
    for (const panel of this.askedFor) this.side.close(panel);
  }

  openReview(): void {
    if (this.isReview) this.open(this.review);
    else this.context.ask({ type: "review" });
  }

  /** For a player who has asked for it. It replaces the last that was opened so. */
  open(panel: Panel): void {
    for (const other of this.askedFor) if (other !== panel) this.side.close(other);
    this.side.open(panel);
    this.side.focus();
    this.host.reveal();
  }

  /** Asks the solver or the expert. A sheet makes way, as the answer will be about the cards. */
  assist(intent: Intent): void {
    this.notices.forget("assistance");
    if (this.host.isWide()) this.side.open(this.assistance);
    else this.side.close(this.assistance);
    this.context.ask(intent);
  }

  /** Whether the panel for that source of notices is in view beside the table. */
  shows(source: string): boolean {
    const solver = this.isReview ? this.review : this.assistance;
    const panel = { assistance: solver, review: this.review, coach: this.coach }[source];
    return !!panel && this.host.isWide() && this.side.isInFront(panel);
  }

  show(snapshot: Snapshot, busy: boolean): void {
    const { model } = this.context;
    const { mode, course, code, output } = snapshot;
    // In a tutorial the coach is on from the start, so it waits in the message bar.
    const hasCoach = model.get("coach") && mode === "game" && !course && !snapshot.is_strict;
    const isChoosing = this.side.isInFront(this.settings);
    this.follow(this.coach, hasCoach && this.host.isWide());
    if (isChoosing && !this.side.isInFront(this.settings)) this.side.open(this.settings);
    this.follow(this.python, model.get("show_code"));
    this.follow(this.output, output !== "");
    this.follow(this.review, this.isReview);
    if (mode !== "game" || snapshot.is_strict) this.side.close(this.assistance);
    this.review.show(snapshot, busy);
    this.assistance.show(snapshot);
    this.games.follow(snapshot);
    this.share.follow(snapshot);
    this.settings.show();
    this.python.show(code ?? "");
    this.output.show(output);
  }

  private follow(panel: Panel, wanted: boolean): void {
    if (wanted === (this.wanted.get(panel) ?? false)) return;
    this.wanted.set(panel, wanted);
    if (wanted) this.side.open(panel);
    else this.side.close(panel);
  }
}
