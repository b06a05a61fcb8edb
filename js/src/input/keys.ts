/** The board's shortcuts. */

export type Action =
  "deal" | "undo" | "redo" | "hint" | "restart" | "newGame" | "help" | "fullScreen";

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
  ["Esc", "Put back, or close"],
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
