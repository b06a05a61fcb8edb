/** The board's shortcuts, and the fence that keeps keys pressed on it from editing the notebook. */

export type Action = "deal" | "undo" | "redo" | "hint" | "newGame" | "help" | "fullScreen";

const PLAIN: Record<string, Action> = {
  d: "deal",
  u: "undo",
  z: "undo",
  y: "redo",
  h: "hint",
  n: "newGame",
  f: "fullScreen",
  "?": "help",
};

export const KEY_LIST: [keys: string, meaning: string][] = [
  ["← →", "Go to another column"],
  ["↑ ↓", "Take more cards, or fewer"],
  ["Enter, Space", "Pick up, then put down"],
  ["0 to 9", "The same, by column number"],
  ["Either, twice", "Send to the best place"],
  ["Esc", "Put back"],
  ["D", "Deal"],
  ["U, Ctrl+Z", "Undo"],
  ["Y, Ctrl+Y", "Redo"],
  ["H", "Hint; again for the next best"],
  ["N", "New game"],
  ["F", "Full screen"],
  ["?", "This help"],
];

export function actionFor(event: KeyboardEvent): Action | undefined {
  const key = event.key.toLowerCase();
  if (event.altKey) return undefined;
  if (!event.ctrlKey && !event.metaKey) return PLAIN[key];
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  return key === "y" ? "redo" : undefined;
}

/** Whether the host should hear a key: saving, running a cell, and its other commands. */
export function isForHost({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): boolean {
  if (key === "Enter") return !altKey && (shiftKey || ctrlKey || metaKey);
  // With these, hosts move, merge, split, cut, paste and restore cells.
  const edits = /^(Arrow.*|Backspace|Delete|[-_dmvxyz])$/i.test(key);
  return (ctrlKey || metaKey || altKey) && !edits;
}
