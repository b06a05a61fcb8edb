/** The panel of past games, to resume, review or forget, and of their statistics. */

import { ICONS } from "../../shell/bars/icons";
import type { Command, GameList, PastGame, Snapshot } from "../../shell/connection/protocol";
import type { Intent } from "../../shell/connection/scene";
import { button, h, iconButton } from "../../shell/dom";
import { canResume, dealName, duration, movesOf } from "../../shell/names";
import type { Panel, PanelContext } from "../../shell/panels/panel";
import type { Words } from "../../shell/words";
import { statistics } from "./statistics";

const PAGE = 20;
/** Other boards change the journal too, so an open list is asked for again and again. */
const REFRESH_MS = 2000;

type ListCommand = Command & { type: "list_games" | "forget" | "bring_back" };

export class Games implements Panel {
  readonly title: string;
  readonly element = h("div", { class: "sw-games" });
  readonly menu = { icon: ICONS["My games"], place: 60, only: "sw-not-in-overlay" };
  private readonly words: Words;
  private suits = 1;
  /** It outlasts the list, so that it stays open. */
  private readonly figures = h("details");
  private readonly heading: HTMLElement;
  private limit = PAGE;
  private askedAt?: string;
  private drawn?: string;
  private timer?: number;
  private rows = new Map<string, HTMLElement>();

  constructor(private readonly context: PanelContext) {
    const { words } = context;
    this.words = words;
    this.title = words.tr("My games");
    this.heading = h("summary", {}, words.tr("Statistics"));
  }

  /** Asks for the list at once when this board may have changed it. */
  show({ suits, round, status, dead_end, history_length }: Snapshot): void {
    this.suits = suits;
    const stage = [round, status, !dead_end, !history_length].join();
    const before = this.askedAt;
    this.askedAt = this.element.hidden ? undefined : stage;
    if (this.askedAt && stage !== before)
      this.tell({ type: "list_games", limit: this.limit, is_opening: !before });
  }

  private tell(command: ListCommand, isQuiet = false): void {
    const start = performance.now();
    const then = (list: GameList) => {
      this.draw(list, this.suits);
      clearTimeout(this.timer);
      // A journal that is slow to list is asked less often.
      this.timer = setTimeout(
        this.refresh,
        REFRESH_MS + 10 * Math.min(performance.now() - start, 1000),
      );
    };
    this.context.fetch(command, then, isQuiet);
  }

  private readonly refresh = () => {
    const { hidden, isConnected } = this.element;
    if (isConnected && !hidden) this.tell({ type: "list_games", limit: this.limit }, true);
  };

  /** A sheet makes way for what it opens. */
  private open(intent: Intent): void {
    if (!this.context.isWide()) this.context.close(this);
    this.context.ask(intent);
  }

  private draw(list: GameList, suits: number): void {
    const key = JSON.stringify([list, suits]);
    if (key === this.drawn) return;
    this.drawn = key;
    const { tr } = this.words;
    const putBack = this.holdPlace();
    this.rows = new Map(list.games.map((game) => [game.key, this.row(game, list)]));
    const rows = [...this.rows.values()];
    const more = button(tr("Show more"), () => {
      this.limit *= 2;
      // This button is about to go, so the last row keeps the focus in the list.
      rows.at(-1)?.querySelector<HTMLElement>(".sw-offer :not([hidden])")?.focus();
      this.tell({ type: "list_games", limit: this.limit });
    });
    this.figures.replaceChildren(
      this.heading,
      h("div", {}, ...statistics(this.words, list.stats, suits)),
    );
    this.element.replaceChildren(
      ...(list.advice ? [this.advice(list)] : []),
      this.figures,
      rows.length
        ? h("ul", { "aria-label": tr("Past games") }, ...rows)
        : h("p", {}, tr("No games yet.")),
      ...(list.has_more ? [h("div", { class: "sw-choices" }, more)] : []),
      h("p", { class: "sw-aside" }, list.where),
    );
    putBack();
  }

  /** Returns a function that puts the row that the player is at where it was, with the focus. */
  private holdPlace(): () => void {
    const find = (state: string) => [...this.rows].find(([, row]) => row.matches(state));
    const focused = find(":focus-within");
    const [key = "", row] = find(":hover") ?? focused ?? [];
    const top = row?.getBoundingClientRect().top ?? 0;
    return () => {
      const now = this.rows.get(key)?.getBoundingClientRect().top ?? top;
      this.element.parentElement?.scrollBy(0, now - top);
      const next = this.rows.get(focused?.[0] ?? "");
      next?.querySelector<HTMLElement>(".sw-offer :not([hidden])")?.focus({ preventScroll: true });
    };
  }

  private advice({ advice, lesson }: GameList): HTMLElement {
    const study = button(this.words.tr("Open the lesson"), () =>
      this.open({ type: "study", lesson: lesson ?? "" }),
    );
    study.hidden = !lesson;
    return h("div", { class: "sw-offer sw-advice" }, h("p", {}, advice), study);
  }

  private row(game: PastGame, list: GameList): HTMLElement {
    const { key, outcome } = game;
    const isCurrent = key === list.current;
    const { words } = this;
    const { tr } = words;
    const onTheBoard = {
      person: tr("On the board"),
      bot: tr("On the board, with a bot or a replay"),
      shared: tr("On the board, pasted in"),
    }[game.player];
    const title = isCurrent && outcome !== "won" ? onTheBoard : outcomeName(words, game);
    // English leaves the order of day and month to the browser.
    const locale = words.language === "en" ? [] : words.language;
    const day = new Date(game.started * 1000).toLocaleString(locale, {
      month: "short",
      day: "numeric",
      hour: "numeric",
      minute: "2-digit",
    });
    const figures = tr("{moves}, score {score}, {time}", {
      moves: movesOf(words, game),
      score: game.score,
      time: duration(game.seconds),
    });
    const lines = [
      tr("{deal} · {day}", { deal: dealName(words, game), day }),
      ...(isCurrent && outcome !== "won" ? [] : [figures]),
    ];
    if (list.not_in_file.includes(key)) lines.push(tr("Kept only until Python stops"));
    const resume = button(tr("Resume"), () => this.open({ type: "resume", key }));
    resume.hidden = isCurrent || !canResume(game);
    const replay = button(tr("Replay"), () =>
      this.open({ type: "review", key, opening: "replay" }),
    );
    const review = button(tr("Review"), () => this.open({ type: "review", key }));
    review.classList.add("sw-for-solver");
    const forget = iconButton(tr("Forget this game"), ICONS.Forget, () =>
      this.tell({ type: "forget", key, limit: this.limit }),
    );
    forget.classList.add("sw-close");
    forget.hidden = isCurrent;
    const bringBack = button(tr("Bring it back"), () =>
      this.tell({ type: "bring_back", key, limit: this.limit }),
    );
    const isForgotten = list.forgotten.includes(key);
    const row = h(
      "li",
      {},
      h("b", {}, isForgotten ? tr("Forgotten") : title),
      forget,
      ...lines.map((line) => h("small", {}, line)),
      h("div", { class: "sw-offer" }, ...(isForgotten ? [bringBack] : [resume, review, replay])),
    );
    if (isForgotten) {
      // It keeps its place and its height, so that no other game's bin comes under the pointer.
      row.classList.add("sw-forgotten");
      row.style.minHeight = `${this.rows.get(key)?.offsetHeight ?? 0}px`;
    }
    return row;
  }
}

function outcomeName(
  { tr }: Words,
  { outcome, player, is_unaided, is_strict, is_forfeited }: PastGame,
): string {
  if (player === "shared")
    return {
      won: tr("Won, pasted in"),
      lost: tr("Lost, pasted in"),
      unfinished: tr("Unfinished, pasted in"),
    }[outcome];
  if (player === "bot")
    return {
      won: tr("Won, with a bot or a replay"),
      lost: tr("Lost, with a bot or a replay"),
      unfinished: tr("Unfinished, with a bot or a replay"),
    }[outcome];
  if (is_strict && !is_forfeited && outcome === "unfinished") return tr("Strict game, unfinished");
  if (is_strict) return outcome === "won" ? tr("Strict game, won") : tr("Strict game, not won");
  if (is_unaided) return tr("Won unaided");
  return { won: tr("Won"), lost: tr("Lost"), unfinished: tr("Unfinished") }[outcome];
}
