/** The notices that a snapshot calls for, one at most from each source. */

import type { Health } from "../connection/link";
import type { Notice, NoticeAction, Remark, Snapshot } from "../connection/protocol";
import { dealName, modeName, movesOf } from "../names";
import type { Words } from "../words";

export function disconnected({ tr }: Words, isAlone: boolean): Notice {
  const text = isAlone
    ? tr(
        "If you have stopped spider-widget play, start it again, and open the address that it gives.",
      )
    : tr("This board has lost its Python kernel. Run its cell again to play on.");
  return { kind: "stuck", title: tr("Disconnected"), text, actions: [] };
}

function outdated({ tr }: Words): Notice {
  const text = tr(
    "This board is from an earlier run of its cell, and Python has moved on to another game. Run the cell again. Both games are kept, under Menu, My games.",
  );
  return { kind: "stuck", title: tr("Out of date"), text, actions: [] };
}

function taken({ tr }: Words): Notice {
  const text = tr("This game has been taken up on another board.");
  return { kind: "stuck", title: tr("Out of date"), text, actions: ["play_here"] };
}

function warningNotice({ warning, can_set_aside }: Snapshot): Notice | null {
  const actions: NoticeAction[] = can_set_aside ? ["set_aside"] : [];
  return warning ? { kind: "warning", title: "", text: warning, actions } : null;
}

/** Of those that come together, the last is shown first. */
export function noticesFor(words: Words, snapshot: Snapshot, health: Health, isAlone: boolean) {
  const { lesson, coach } = snapshot;
  const notices = {
    welcome: snapshot.greeting,
    earlier: earlierNotice(words, snapshot),
    coach: coach && coachNotice(words, coach),
    meter: snapshot.meter?.missing ? note("", snapshot.meter.missing) : null,
    review: snapshot.review?.notice,
    assistance: assistanceNotice(snapshot),
    game: gameNotice(words, snapshot),
    lesson: lesson?.notice,
    failure: snapshot.failure,
    warning: warningNotice(snapshot),
    link: snapshot.is_outdated ? outdated(words) : snapshot.taken ? taken(words) : null,
  };
  if (health === "still") return {};
  return health === "disconnected" ? { link: disconnected(words, isAlone) } : notices;
}

export function winTitle(words: Words, { winner }: Snapshot): string {
  const { tr } = words;
  return {
    player: tr("You won!"),
    helped: tr("Won, with help"),
    solver: tr("The solver won"),
    bot: tr("The bot won"),
    code: tr("Game won"),
  }[winner ?? "code"];
}

function note(title: string, text: string, ...actions: NoticeAction[]): Notice {
  return { kind: "note", title, text, actions };
}

function coachNotice({ tr }: Words, { text, lesson, take_back_to }: Remark): Notice {
  if (take_back_to !== undefined) return note(tr("Coach"), text, "take_back");
  return lesson ? note(tr("Coach"), text, "study") : note(tr("Coach"), text);
}

function earlierNotice(words: Words, { earlier }: Snapshot): Notice | null {
  if (!earlier) return null;
  const { tr } = words;
  const text = tr("{deal}, with {moves}.", {
    deal: dealName(words, earlier),
    moves: movesOf(words, earlier),
  });
  return note(tr("Your earlier game is kept"), text, "resume");
}

function assistanceNotice({ solver, move_count, review }: Snapshot): Notice | null {
  const { text, working_on, mark } = solver;
  if (!text || working_on === "deal") return null;
  if (working_on) return note("", text, "stop");
  const isThere = mark === move_count && mark === review?.parted;
  return mark === null || isThere ? note("", text) : note("", text, "go_back");
}

function gameNotice(words: Words, snapshot: Snapshot): Notice | null {
  const { status, dead_end, score, move_count, stats, suits, lesson, solver } = snapshot;
  const { tr, trPlural, sentences } = words;
  if (solver.working_on === "deal")
    return note(tr("Finding a winnable deal"), solver.text, "cancel");
  if (lesson) return null;
  if (snapshot.review) {
    const isShown = snapshot.winner === "solver" || snapshot.winner === "bot";
    return isShown ? { ...note(winTitle(words, snapshot), ""), kind: "won" } : null;
  }
  if (status === "won") {
    const text = sentences(
      trPlural("Score {score}, in {count} move.", "Score {score}, in {count} moves.", {
        score,
        count: move_count,
      }),
      stats &&
        snapshot.is_strict &&
        tr("Of your strict games with {suits}, you have won {won} of {played}.", {
          suits: modeName(words, suits),
          won: stats.strict_won,
          played: stats.strict_played,
        }),
      stats &&
        !snapshot.is_strict &&
        tr("With {suits} you have won {won} of {played}, best {best}.", {
          suits: modeName(words, suits),
          won: stats.won,
          played: stats.played,
          best: stats.best_score ?? score,
        }),
    );
    const actions: NoticeAction[] = solver.offered ? ["review", "new_game"] : ["new_game"];
    return { kind: "won", title: winTitle(words, snapshot), text, actions };
  }
  const actions: NoticeAction[] = ["undo", "review", "new_game"];
  if (!solver.offered) actions.splice(1, 1);
  if (snapshot.is_strict) actions.shift();
  if (status === "lost") {
    const text = tr("The stock is used up and no card can move.");
    return { kind: "stuck", title: tr("Game lost"), text, actions };
  }
  if (dead_end) return { kind: "stuck", title: tr("Dead end"), text: dead_end, actions };
  if (!snapshot.moves_to_finish || !move_count || snapshot.playback) return null;
  return note(tr("Nearly there"), tr("Every card is face up, and the rest is plain."), "finish");
}
