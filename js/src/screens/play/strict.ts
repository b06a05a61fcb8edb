/** Asks before a strict game is left, as that is the one thing with no way back. */

import type { Snapshot } from "../../shell/connection/protocol";
import type { Intent } from "../../shell/connection/scene";
import { button, h } from "../../shell/dom";
import type { Dialogs } from "../../shell/panels/dialogs";
import type { Words } from "../../shell/words";

export function isStrictAndGoing(snapshot: Snapshot): boolean {
  const { play, is_outdated, status, dead_end, history_length } = snapshot;
  return (
    !!play?.is_strict && !is_outdated && status === "playing" && !dead_end && history_length > 0
  );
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
  const choices = dialogs.choices(tr("Keep this game"), button(tr("Give it up"), agree));
  dialogs.open(tr("Strict game"), [warning(words), choices]);
  choices.querySelector("button")?.focus({ preventScroll: true });
}
