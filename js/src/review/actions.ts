/** What the buttons on a review's notices do. */

import type { Snapshot } from "../connection/protocol";
import type { Context } from "../context";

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
    go_back: () => ask({ type: "look", to: state().solver.mark ?? 0 }),
    to_review: () => ask({ type: "leave" }),
  };
}
