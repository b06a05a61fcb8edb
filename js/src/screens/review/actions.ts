/** What the buttons on the notices of a review or a note do, and the notice of a computer's win. */

import type { Notice, Snapshot } from "../../shell/connection/protocol";
import type { Context } from "../../shell/context";
import type { Words } from "../../shell/words";
import { winTitle } from "../play/notices";

export function reviewActions(ask: Context["ask"], state: () => Snapshot) {
  return {
    worst_mistake: () => ask({ type: "mistake", number: 1 }),
    this_mistake: () => ask({ type: "mistake" }),
    next_mistake: () => ask({ type: "next_mistake" }),
    try_again: () => ask({ type: "try_again" }),
    show_plan: () => ask({ type: "show_plan" }),
    play_step: () => ask({ type: "play_step" }),
    whole_plan: () => ask({ type: "whole_plan" }),
    rejoin: () => ask({ type: "look", to: state().review?.parted ?? 0 }),
    go_back: () => ask({ type: "look", to: state().review?.last_win ?? 0 }),
    side_line: () => ask({ type: "side_line" }),
    next_note: () => ask({ type: "next_note" }),
    first_note: () => ask({ type: "next_note" }),
    next_move: () => ask({ type: "redo" }),
    end_line: () => ask({ type: "leave" }),
    to_review: () => ask({ type: "leave" }),
  };
}

export function shownWin(words: Words, { review }: Snapshot): Notice | null {
  if (review?.winner !== "solver" && review?.winner !== "bot") return null;
  return { kind: "won", title: winTitle(words, review.winner), text: "", actions: [] };
}
