/** The notices of the player's game. */

import type { Notice, NoticeAction, Snapshot, Winner } from "../../shell/connection/protocol";
import { modeName } from "../../shell/names";
import { note } from "../../shell/notices/notice_view";
import type { Words } from "../../shell/words";

export function winTitle(words: Words, winner: Winner | null): string {
  const { tr } = words;
  return {
    player: tr("You won!"),
    helped: tr("Won, with help"),
    solver: tr("The solver won"),
    bot: tr("The bot won"),
    code: tr("Game won"),
  }[winner ?? "code"];
}

export function coachNotice({ tr }: Words, { play }: Snapshot): Notice | null {
  if (!play?.coach) return null;
  const { text, lesson, take_back_to } = play.coach;
  if (take_back_to !== undefined) return note(tr("Coach"), text, "take_back");
  return lesson ? note(tr("Coach"), text, "study") : note(tr("Coach"), text);
}

export function gameNotice(words: Words, snapshot: Snapshot): Notice | null {
  const { status, dead_end, score, move_count, suits, play, solver } = snapshot;
  if (!play) return null;
  const { stats, is_strict, winner } = play;
  const { tr, trPlural, sentences } = words;
  if (solver.working_on === "deal")
    return note(tr("Finding a winnable deal"), solver.text, "cancel");
  if (status === "won") {
    const text = sentences(
      trPlural("Score {score}, in {count} move.", "Score {score}, in {count} moves.", {
        score,
        count: move_count,
      }),
      stats &&
        is_strict &&
        tr("Of your strict games with {suits}, you have won {won} of {played}.", {
          suits: modeName(words, suits),
          won: stats.strict_won,
          played: stats.strict_played,
        }),
      stats &&
        !is_strict &&
        tr("With {suits} you have won {won} of {played}, best {best}.", {
          suits: modeName(words, suits),
          won: stats.won,
          played: stats.played,
          best: stats.best_score ?? score,
        }),
    );
    const actions: NoticeAction[] = solver.offered ? ["review", "new_game"] : ["new_game"];
    return { kind: "won", title: winTitle(words, winner), text, actions };
  }
  const actions: NoticeAction[] = ["undo", "review", "new_game"];
  if (!solver.offered) actions.splice(1, 1);
  if (is_strict) actions.shift();
  if (status === "lost") {
    const text = tr("The stock is used up and no card can move.");
    return { kind: "stuck", title: tr("Game lost"), text, actions };
  }
  if (dead_end) return { kind: "stuck", title: tr("Dead end"), text: dead_end, actions };
  if (!snapshot.moves_to_finish || !move_count || snapshot.playback) return null;
  return note(tr("Nearly there"), tr("Every card is face up, and the rest is plain."), "finish");
}
