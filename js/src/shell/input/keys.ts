/** The board's shortcuts. */

import type { Words } from "../words";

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

export function keyList({ tr, trAs }: Words): [keys: string, meaning: string][] {
  return [
    ["← →", tr("Go to another column")],
    ["↑ ↓", tr("Take more cards, or fewer")],
    [trAs("keys", "Enter, Space"), tr("Pick up, then put down")],
    [trAs("keys", "0 to 9"), tr("The same, by column number")],
    [trAs("keys", "Either, twice"), tr("Send to the best place")],
    [trAs("keys", "Esc"), tr("Put back, or close")],
    ["D", tr("Deal")],
    [trAs("keys", "U, Ctrl+Z"), tr("Undo")],
    [trAs("keys", "Y, Ctrl+Y"), tr("Redo")],
    ["H", tr("Hint; again for the next best")],
    ["N", tr("New game")],
    ["F", tr("Full screen")],
    ["?", tr("This help")],
  ];
}

export function actionFor(event: KeyboardEvent): Action | undefined {
  const key = event.key.toLowerCase();
  if (event.altKey) return undefined;
  if (!event.ctrlKey && !event.metaKey) return PLAIN[key];
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  return key === "y" ? "redo" : undefined;
}
