/** Decides where each card of a scene lies, and when it sets off to get there. */

import type { Card, CardId, Snapshot } from "../shell/connection/protocol";
import { COLUMNS, type Fan, type Geometry, type Point, RUN_LENGTH } from "./geometry";
import { GLIDE_MS, type Motion, type Spot, type Sprite } from "./sprite";

const DEAL_GAP_MS = 35;
const OPENING_GAP_MS = 11;
const RUN_PAUSE_MS = GLIDE_MS + 90;
const RUN_GAP_MS = 28;
const RING_GAP_MS = 13;
const LONG_GLIDE_MS = 320;

/** As much of a scene as the table draws. */
export interface TableScene {
  snapshot: Pick<Snapshot, "round" | "lesson" | "status" | "completed" | "runs">;
  columns: Card[][];
  stock: CardId[];
}

export interface Piles {
  columns: HTMLElement[];
  stock: HTMLElement;
  runs: HTMLElement;
}

export interface Placement {
  card: Card;
  spot: Spot;
  indexScale: number;
  /** The column that it lies in, if any. */
  column?: number;
  /** Its row in a column, or its place in a completed run. */
  row: number;
  /** The King of its run, once the run is complete. */
  king?: CardId;
  /** Under a card that looks the same and lies in the same place. */
  buried?: boolean;
}

export function arrange(
  scene: TableScene,
  geometry: Geometry,
  fans: Fan[],
  piles: Piles,
): Placement[] {
  const { indexScale } = geometry;
  const parts: Placement[] = [];
  for (const [column, pile] of piles.columns.entries()) {
    const cards = scene.columns[column] ?? [];
    const fan = fans[column];
    const origin = geometry.column(column);
    for (const [row, card] of cards.entries()) {
      const y = origin.y + Math.round(fan?.offsets[row] ?? 0);
      const spot = { pile, origin, x: origin.x, y, layer: row + 1 };
      const covered = fan && row < cards.length - 1;
      parts.push({ card, spot, column, row, indexScale: covered ? fan.indexScale : indexScale });
    }
  }
  for (const [row, id] of scene.stock.toReversed().entries()) {
    const place = geometry.deal(Math.floor(row / COLUMNS));
    const spot = { ...place, pile: piles.stock, origin: geometry.stock(), layer: row + 1 };
    parts.push({ card: { id }, spot, row, indexScale, buried: (row + 1) % COLUMNS !== 0 });
  }
  const { completed, status } = scene.snapshot;
  for (const [number, run] of completed.entries()) {
    for (const [row, card] of run.entries()) {
      const first = number * run.length;
      const won = status === "won";
      const place = won
        ? {
            ...geometry.ring((first + row + 0.5) / (completed.length * run.length)),
            layer: first + row + 1,
          }
        : { ...geometry.run(number), layer: first + run.length - row };
      const spot = { ...place, pile: piles.runs, origin: geometry.runs() };
      parts.push({ card, spot, row, indexScale, king: run[0]?.id, buried: !won && row > 0 });
    }
  }
  return parts;
}

/** How each card of a new game comes out of the stock. */
export function openingMotion({ column, row }: Placement, geometry: Geometry): Motion | undefined {
  if (column === undefined) return undefined;
  const delay = Math.min(row * COLUMNS + column, 6 * COLUMNS) * OPENING_GAP_MS;
  return { from: geometry.deal(0), delay, duration: LONG_GLIDE_MS };
}

/** How a card that is drawn at `from` gets to its new place. Call it before any sprite moves. */
export function motion(
  part: Placement,
  from: Point,
  sprites: Map<CardId, Sprite>,
  geometry: Geometry,
  piles: Piles,
): Motion {
  const { card, spot, column, row } = part;
  const was = sprites.get(card.id)?.spot?.pile;
  if (was === piles.stock && column !== undefined) {
    return { from, delay: column * DEAL_GAP_MS, duration: LONG_GLIDE_MS };
  }
  const king = sprites.get(part.king ?? -1)?.spot;
  if (!king) return { from };

  // A run first comes together under its King, and then leaves from the Ace up.
  const own = sprites.get(card.id)?.spot;
  const y =
    own?.pile === king.pile
      ? own.y
      : Math.min(king.y + row * geometry.step, geometry.height - geometry.cardHeight);
  const via = was === piles.runs ? undefined : { x: king.x, y, layer: king.layer + row };
  if (spot.angle) {
    return {
      from,
      via,
      delay: RUN_PAUSE_MS + spot.layer * RING_GAP_MS,
      duration: 2 * LONG_GLIDE_MS,
    };
  }
  if (!via) return { from };
  return {
    from,
    via,
    delay: RUN_PAUSE_MS + (RUN_LENGTH - row) * RUN_GAP_MS,
    duration: LONG_GLIDE_MS,
  };
}
