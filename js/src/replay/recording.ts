/** A game as engine/game/replay_page.py writes it, and the table after each of its moves. */

import type { Card, CardId, PageMessages } from "../shell/connection/protocol";
import { COLUMNS } from "../table/geometry";
import type { TableScene } from "../table/placement";

/** How many cards are face down, how many can be lifted, and then the cards. */
type Column = [number, number, ...CardId[]];

export interface Recording {
  words: PageMessages;
  /** Of the cards that showed. */
  faces: Record<CardId, string>;
  stock: CardId[];
  completed: CardId[][];
  runs: number;
  isWon: boolean;
  /** The start, and each move: the columns that changed, deals left, runs made, and its words. */
  frames: [Record<number, Column>, number, number, string][];
}

export function sceneAfter(recording: Recording, played: number): TableScene {
  const { faces, frames, stock, completed, runs, isWon } = recording;
  const cardsOf = (column: number): Card[] => {
    let since = played;
    while (since > 0 && !frames[since]?.[0][column]) since--;
    const [down, liftable, ...ids] = frames[since]?.[0][column] ?? [0, 0];
    return ids.map((id, row) => ({
      id,
      face: row < down ? undefined : faces[id],
      targets: row < ids.length - liftable ? undefined : [],
    }));
  };
  const [, deals = 0, made = 0] = frames[played] ?? [];
  return {
    columns: Array.from({ length: COLUMNS }, (_, column) => cardsOf(column)),
    stock: stock.slice(stock.length - deals * COLUMNS),
    snapshot: {
      round: 0,
      lesson: null,
      runs,
      status: isWon && played === frames.length - 1 ? "won" : "playing",
      completed: completed.slice(0, made).map((run) => run.map((id) => ({ id, face: faces[id] }))),
    },
  };
}
