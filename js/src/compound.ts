/** Acts out the single moves of a compound move, which Python has already played as one change. */
import type { Point } from "./geometry";
import type { Card, Shift } from "./protocol";
import type { Table } from "./table";

const STEP_MS = 240;
const LONGEST_MS = 3000;

/** `columns` is the table after `steps`, from which they are traced backwards. */
export function actOut(table: Table, columns: Card[][], steps: Shift[]): void {
  const { geometry } = table;
  const piles = columns.map((cards) => [...cards]);
  const tours = new Map<number, Point[]>();
  const carried = new Set<number>();
  const note = () => {
    for (const [column, cards] of piles.entries()) {
      const { x, y } = geometry.column(column);
      const { offsets } = geometry.fan(cards, false);
      for (const [row, { id }] of cards.entries()) {
        tours.set(id, [{ x, y: y + Math.round(offsets[row] ?? 0) }, ...(tours.get(id) ?? [])]);
      }
    }
  };
  note();
  for (const { source, target, count } of steps.toReversed()) {
    const group = piles[target]?.splice(-count) ?? [];
    piles[source]?.push(...group);
    for (const { id } of group) carried.add(id);
    note();
  }
  const pace = Math.min(STEP_MS, LONGEST_MS / steps.length);
  for (const id of carried) table.spriteOf(id)?.tour(tours.get(id) ?? [], pace);
}
