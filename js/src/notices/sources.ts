/** The notices that a snapshot calls for, one at most from each source. */

import type { Health } from "../connection/link";
import type { Notice, NoticeAction, Snapshot, Winner } from "../connection/protocol";
import { canResume, countOf, dealName, movesOf } from "../words";

export const DISCONNECTED: Notice = {
  kind: "stuck",
  title: "Disconnected",
  text: "This board has lost its Python kernel. Run its cell again to play on.",
  actions: [],
};

const OUTDATED: Notice = {
  kind: "stuck",
  title: "Out of date",
  text: "This board is from an earlier run of its cell, and Python has moved on to another game. Run the cell again. Both games are kept, under Menu, My games.",
  actions: [],
};

const WINNERS: Record<Winner, string> = {
  player: "You won!",
  helped: "Won, with help",
  solver: "The solver won",
  bot: "The bot won",
};

/** Of those that come together, the last is shown first. */
export function noticesFor(snapshot: Snapshot, health: Health) {
  const { lesson, coach, warning } = snapshot;
  const notices = {
    earlier: earlierNotice(snapshot),
    coach: coach && note("Coach", coach.text, coach.lesson ? "study" : "take_back"),
    meter: snapshot.meter?.missing ? note("", snapshot.meter.missing) : null,
    assistance: assistanceNotice(snapshot),
    game: gameNotice(snapshot),
    lesson: lesson?.notice,
    warning: warning ? { ...note("", warning), kind: "warning" as const } : null,
    link: snapshot.is_outdated ? OUTDATED : null,
  };
  if (health === "still") return {};
  return health === "disconnected" ? { link: DISCONNECTED } : notices;
}

export function winTitle({ winner }: Snapshot): string {
  return winner ? WINNERS[winner] : "Game won";
}

function note(title: string, text: string, ...actions: NoticeAction[]): Notice {
  return { kind: "note", title, text, actions };
}

function earlierNotice({ earlier }: Snapshot): Notice | null {
  if (!earlier || !canResume(earlier)) return null;
  const moves = earlier.outcome === "won" ? countOf(earlier.length, "move") : movesOf(earlier);
  const text = `${dealName(earlier)}, with ${moves}.`;
  return note("Your earlier game is kept", text, "resume");
}

function assistanceNotice({ solver, move_count }: Snapshot): Notice | null {
  const { text, working_on, mark } = solver;
  if (!text || working_on === "deal") return null;
  if (working_on) return note("", text, "stop");
  return mark === null || mark === move_count ? note("", text) : note("", text, "go_back");
}

function gameNotice(snapshot: Snapshot): Notice | null {
  const { status, dead_end, score, move_count, stats, suits, lesson, solver } = snapshot;
  if (solver.working_on === "deal") return note("Finding a winnable deal", solver.text, "cancel");
  if (lesson) return null;
  if (status === "won") {
    let text = `Score ${score}, in ${countOf(move_count, "move")}.`;
    if (stats)
      text += ` With ${countOf(suits, "suit")} you have won ${stats.won} of ${stats.played}, best ${stats.best_score}.`;
    const actions: NoticeAction[] = earlierNotice(snapshot) ? ["resume", "new_game"] : ["new_game"];
    if (snapshot.analysis) actions.unshift("analyse");
    return { kind: "won", title: winTitle(snapshot), text, actions };
  }
  const actions: NoticeAction[] = ["undo", "analyse", "new_game"];
  if (!solver.offered) actions.splice(1, 1);
  if (status === "lost") {
    const text = "The stock is used up and no card can move.";
    return { kind: "stuck", title: "Game lost", text, actions };
  }
  if (dead_end) return { kind: "stuck", title: "Dead end", text: dead_end, actions };
  if (!snapshot.moves_to_finish || !move_count || snapshot.playback) return null;
  return note("Nearly there", "Every card is face up, and the rest is plain.", "finish");
}
