/** The notices that a snapshot calls for, one at most from each source. */

import type { Health } from "../connection/link";
import type { Notice, NoticeAction, Snapshot, Winner } from "../connection/protocol";
import { countOf, recordIn } from "../words";

export const DISCONNECTED: Notice = {
  kind: "stuck",
  title: "Disconnected",
  text: "This board has lost its Python kernel. Run its cell again to play.",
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
    coach: coach && note("Coach", coach.text, "study"),
    assistance: assistanceNotice(snapshot),
    game: gameNotice(snapshot),
    lesson: lesson?.notice,
    warning: warning ? { ...note("", warning), kind: "warning" as const } : null,
    link: null as Notice | null,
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

function assistanceNotice({ solver, move_count }: Snapshot): Notice | null {
  const { text, working_on, mark } = solver;
  if (!text || working_on === "deal") return null;
  if (working_on) return note("", text, "stop");
  return mark === null || mark === move_count ? note("", text) : note("", text, "go_back");
}

function gameNotice(snapshot: Snapshot): Notice | null {
  const { status, dead_end, score, move_count, record, suits, lesson, solver } = snapshot;
  if (solver.working_on === "deal") return note("Finding a winnable deal", solver.text, "cancel");
  if (lesson) return null;
  if (status === "won") {
    const tally = recordIn(record, suits);
    const lines = [`Score ${score}, in ${countOf(move_count, "move")}.`];
    if (tally) lines.push(`${countOf(suits, "suit")}: ${tally}.`);
    return { kind: "won", title: winTitle(snapshot), text: lines.join(" "), actions: ["new_game"] };
  }
  const actions: NoticeAction[] = ["undo", "review", "new_game"];
  if (!solver.offered) actions.splice(1, 1);
  if (status === "lost") {
    const text = "The stock is used up and no card can move.";
    return { kind: "stuck", title: "Game lost", text, actions };
  }
  if (dead_end) return { kind: "stuck", title: "Dead end", text: dead_end, actions };
  if (!snapshot.moves_to_finish || !move_count || snapshot.playback) return null;
  return note("Nearly there", "Every card is face up, and the rest is plain.", "finish");
}
