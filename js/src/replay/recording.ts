/** A game as engine/formats/replay_page.py writes it, and the table after each of its moves. */

import type { Card, CardId, Mark, PageMessages } from "../shell/connection/protocol";
import { COLUMNS } from "../table/geometry";
import type { TableScene } from "../table/placement";

/** How many cards are face down, how many can be lifted, and then the cards. */
type Column = [number, number, ...CardId[]];

/** One position, with only what differs from the one before. Columns are under their numbers. */
export interface Frame {
  [column: number]: Column;
  deals?: number;
  completed?: CardId[][];
  status?: "won" | "playing";
  words?: string;
  /** These belong to this frame alone. */
  marks?: Mark[];
}

export interface Recording {
  words: PageMessages;
  title: string;
  /** Of the cards that showed. */
  faces: Record<CardId, string>;
  stock: CardId[];
  runs: number;
  frames: Frame[];
  notes: Record<number, { text: string; marks: Mark[]; line: Frame[] }>;
}

export function latest<Key extends keyof Frame>(frames: Frame[], at: number, key: Key) {
  let since = at;
  while (since > 0 && frames[since]?.[key] === undefined) since--;
  return frames[since]?.[key];
}

export function sceneAt(
  { faces, stock, runs }: Recording,
  frames: Frame[],
  at: number,
): TableScene {
  const cardsOf = (column: number): Card[] => {
    const [down, liftable, ...ids] = latest(frames, at, column) ?? [0, 0];
    return ids.map((id, row) => ({
      id,
      face: row < down ? undefined : faces[id],
      targets: row < ids.length - liftable ? undefined : [],
    }));
  };
  const completed = latest(frames, at, "completed") ?? [];
  return {
    columns: Array.from({ length: COLUMNS }, (_, column) => cardsOf(column)),
    stock: stock.slice(stock.length - (latest(frames, at, "deals") ?? 0) * COLUMNS),
    snapshot: {
      round: 0,
      lesson: null,
      runs,
      status: latest(frames, at, "status") ?? "playing",
      completed: completed.map((run) => run.map((id) => ({ id, face: faces[id] }))),
    },
  };
}
