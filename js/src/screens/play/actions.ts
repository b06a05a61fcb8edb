/** What the buttons on the notices of the player's game do. */

import type { Snapshot } from "../../shell/connection/protocol";
import type { Context } from "../../shell/context";

export function playActions(ask: Context["ask"], state: () => Snapshot) {
  const resume = (source: string) => () =>
    ask({ type: "resume", key: state().notices[source]?.key ?? "" });
  return {
    resume: resume("earlier"),
    play_here: resume("taken"),
    reopen: () => ask({ type: "reopen" }),
    set_aside: () => ask({ type: "set_aside" }),
    finish: () => ask({ type: "finish" }),
    review: () => ask({ type: "review" }),
    take_back: () => ask({ type: "seek", to: state().play?.coach?.take_back_to ?? 0 }),
    cancel: () => ask({ type: "cancel" }),
    stop: () => ask({ type: "cancel" }),
  };
}
