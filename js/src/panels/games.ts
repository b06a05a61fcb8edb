/** The panel of statistics, and of past games to resume or replay. */

import type { Command, GameList, PastGame, Snapshot } from "../connection/protocol";
import type { Intent } from "../connection/scene";
import { button, h } from "../dom";
import { canResume, countOf, dealName, duration, movesOf } from "../words";
import { statistics } from "./statistics";

const PAGE = 20;
const OUTCOMES = { won: "Won", lost: "Lost", unfinished: "Unfinished" };
const NO_FILE =
  'These last as long as the kernel. To keep them, make the board with journal="spider.db".';

export class Games {
  readonly title = "My games";
  readonly element = h("div", { class: "sw-games" });
  private limit = PAGE;
  private askedAt?: string;
  private drawn?: string;

  constructor(
    private readonly tell: (command: Command) => void,
    private readonly open: (intent: Intent) => void,
  ) {}

  /** Asks for the list whenever it may have changed. */
  follow({ round, status, dead_end, history_length, earlier, analysis }: Snapshot): void {
    const stage = [
      round,
      status,
      !dead_end,
      !history_length,
      earlier?.key,
      analysis?.points.length,
    ].join();
    if (this.element.hidden) this.askedAt = undefined;
    else if (stage !== this.askedAt) {
      this.askedAt = stage;
      this.tell({ type: "list_games", limit: this.limit });
    }
  }

  show(list: GameList, suits: number): void {
    const key = JSON.stringify([list, suits]);
    if (key === this.drawn) return;
    this.drawn = key;
    const rows = list.games.map((game) => this.row(game, list));
    const more = button("Show more", () => {
      this.limit *= 2;
      this.tell({ type: "list_games", limit: this.limit });
    });
    this.element.replaceChildren(
      ...statistics(list.stats, suits),
      rows.length ? h("ul", { "aria-label": "Past games" }, ...rows) : h("p", {}, "No games yet."),
      ...(list.has_more ? [h("div", { class: "sw-choices" }, more)] : []),
      h(
        "p",
        { class: "sw-aside" },
        list.file ? `This board's games are kept in ${list.file}.` : NO_FILE,
      ),
    );
  }

  private row(game: PastGame, list: GameList): HTMLElement {
    const { key, outcome } = game;
    const isCurrent = key === list.current;
    const how = game.by_bot
      ? ", with a bot, replay or look back"
      : game.is_unaided
        ? " unaided"
        : "";
    const title = isCurrent && outcome !== "won" ? "On the board" : OUTCOMES[outcome];
    const day = new Date(game.started * 1000).toLocaleString([], {
      month: "short",
      day: "numeric",
      hour: "numeric",
      minute: "2-digit",
    });
    const figures = `${movesOf(game)}, score ${game.score}, ${duration(game.seconds)}`;
    const lines = [
      `${dealName(game)} · ${day}`,
      ...(isCurrent && outcome !== "won" ? [] : [figures]),
    ];
    if (game.loss !== null) lines.push(`Play cost ${countOf(game.loss, "percentage point")}`);
    if (list.not_in_file.includes(key)) lines.push(`From another board, and not in ${list.file}`);
    const resume = button("Resume", () => this.open({ type: "resume", key }));
    resume.hidden = isCurrent || !canResume(game);
    const replay = button("Replay", () => this.open({ type: "replay", key }));
    return h(
      "li",
      {},
      h("b", {}, title + how),
      h("div", { class: "sw-choices" }, resume, replay),
      ...lines.map((line) => h("small", {}, line)),
    );
  }
}
