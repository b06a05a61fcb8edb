/** Hands each key pressed on the board to whatever it is for, and keeps it from the notebook. */

import type { Dialogs } from "../panels/dialogs";
import type { Words } from "../words";
import type { Cursor } from "./cursor";
import { type Action, actionFor } from "./keys";

export interface KeyTargets {
  actions: Record<Action, () => void>;
  words: Words;
  cursor: Cursor;
  dialogs: Dialogs;
  escape(): void;
  say(message: string): void;
}

export function listenToKeys(root: HTMLElement, targets: KeyTargets): void {
  root.addEventListener("keyup", ({ key }) => key === "Tab" && root.classList.add("sw-keyboard"));
  root.addEventListener("keydown", (event) => {
    // The notebook hears only Save. The browser's own shortcuts work regardless.
    if (isChord(event, "s") && !event.shiftKey) return;
    event.stopPropagation();
    if (!handle(event, targets)) return;
    root.classList.add("sw-keyboard");
    event.preventDefault();
  });
}

/** Returns whether the key was one of ours. */
function handle(event: KeyboardEvent, targets: KeyTargets): boolean {
  const { actions, cursor, dialogs } = targets;
  const { key, ctrlKey, metaKey, altKey } = event;
  const target = event.target as Element;
  if (isChord(event, "a")) return !target.matches("textarea, input[type=text]");
  if (key === "Escape") {
    targets.escape();
    return false;
  }
  if (target.matches("textarea:not([readonly])")) return false;
  if (dialogs.isOpen) {
    if (key === "Tab") dialogs.tab(event);
    return false;
  }
  if (key === "Enter" && (ctrlKey || metaKey || altKey || event.shiftKey)) {
    targets.say(
      targets.words.tr("The keys are the board's now. To run a cell, click that cell first."),
    );
    return true;
  }
  const action = actionFor(event);
  // A held key may walk the columns or the history, but must not play move after move.
  const repeats = action === "undo" || action === "redo" || !(action || /^(\d| |Enter)$/.test(key));
  if (event.repeat && !repeats) return true;
  if (!action) return !(ctrlKey || metaKey || altKey) && cursor.key(key, target);
  actions[action]();
  return true;
}

function isChord({ key, ctrlKey, metaKey, altKey }: KeyboardEvent, letter: string): boolean {
  return (ctrlKey || metaKey) && !altKey && key.toLowerCase() === letter;
}
