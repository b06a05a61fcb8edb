/** Traces cards through several moves: a compound move to act out, or a hint's plan to preview. */

import type { Card, CardId, ColumnMove } from "../shell/connection/protocol";
import type { Geometry, Point } from "./geometry";

/** For each card that `steps` move, where it lies before them and after each one. */
export function cardPaths(
  geometry: Geometry,
  columns: Card[][],
  steps: ColumnMove[],
): Map<CardId, Point[]> {
  const piles = columns.map((cards) => [...cards]);
  const stops = new Map<CardId, Point[]>();
  const moved = new Set<CardId>();
  const note = () => {
    for (const [column, cards] of piles.entries()) {
      const { x, y } = geometry.column(column);
      const { offsets } = geometry.fan(cards, false);
      for (const [row, { id }] of cards.entries()) {
        stops.set(id, [...(stops.get(id) ?? []), { x, y: y + Math.round(offsets[row] ?? 0) }]);
      }
    }
  };
  note();
  for (const { source, target, count } of steps) {
    const group = piles[source]?.splice(-count) ?? [];
    piles[target]?.push(...group);
    for (const { id } of group) moved.add(id);
    note();
  }
  return new Map([...stops].filter(([id]) => moved.has(id)));
}

/** The same for `steps` that have been played, so that `columns` is the table after them. */
export function pastCardPaths(geometry: Geometry, columns: Card[][], steps: ColumnMove[]) {
  const back = steps
    .toReversed()
    .map((step) => ({ ...step, source: step.target, target: step.source }));
  const found = cardPaths(geometry, columns, back);
  for (const stops of found.values()) stops.reverse();
  return found;
}
