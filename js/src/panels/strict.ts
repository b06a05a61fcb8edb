/** Asks before a strict game is left, as that is the one thing with no way back. */

import type { Snapshot } from "../connection/protocol";
import type { Intent } from "../connection/scene";
import { button, h } from "../dom";
import type { Words } from "../words";
import type { Dialogs } from "./dialogs";

export function isStrictAndGoing({ is_strict, taken, status, dead_end, history_length }: Snapshot) {
  return is_strict && !taken && status === "playing" && !dead_end && history_length > 0;
}

/** The dialog for a new game gives its own warning. In a tutorial, a lesson replaces the game. */
export function endsStrictGame(snapshot: Snapshot, { type }: Intent): boolean {
  const ways = ["restart", "resume", "open_text", ...(snapshot.course ? ["lesson"] : [])];
  return isStrictAndGoing(snapshot) && ways.includes(type);
}

export function warning({ tr }: Words): HTMLElement {
  return h("p", {}, tr("The strict game that you leave counts as not won."));
}

export function confirmLeaving(dialogs: Dialogs, words: Words, leave: () => void): void {
  const { tr } = words;
  const agree = () => {
    dialogs.close();
    leave();
  };
  const choices = dialogs.choices(tr("Keep this game"), button(tr("Leave it"), agree));
  dialogs.open(tr("Strict game"), [warning(words), choices]);
  choices.querySelector("button")?.focus({ preventScroll: true });
}
