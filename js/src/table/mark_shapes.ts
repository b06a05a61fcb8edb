/** Where marks lie on the table. Python says how arrows keep clear of each other. */

import type { Arrow, Card, Highlight, Lane } from "../shell/connection/protocol";
import { type Box, COLUMNS, type Point } from "./geometry";
import type { Table } from "./table";

/** How far an arrow sags, as a share of its length. Sagging keeps it off the ranks. */
const SAG = 0.22;
const ALONE: Lane = { start: 0.5, end: 0.5, drop: 0 };

export interface Curve {
  from: Point;
  bend: Point;
  to: Point;
}

export function along({ from, bend, to }: Curve, t: number): Point {
  const mix = (a: number, b: number, c: number) =>
    (1 - t) ** 2 * a + 2 * t * (1 - t) * b + t * t * c;
  return { x: mix(from.x, bend.x, to.x), y: mix(from.y, bend.y, to.y) };
}

export class MarkShapes {
  constructor(
    private readonly table: Table,
    private readonly columns: Card[][],
    private readonly stockSize: number,
  ) {}

  /** `around` counts the highlights on that column which it must go round. */
  box({ column, count }: Highlight, around: number): Box {
    const { cardWidth, cardHeight } = this.table.geometry;
    const gap =
      Math.max(1.5, cardWidth * 0.03) + Math.min(around, 2) * Math.max(3, cardWidth * 0.05);
    const [first, last] = [this.corner(column, count), this.corner(column, 1)];
    const height = last.y - first.y + cardHeight + 2 * gap;
    return { x: first.x - gap, y: first.y - gap, width: cardWidth + 2 * gap, height };
  }

  /** A deal's arrow lies on the stock, where nobody takes it for a card to drag. */
  stock(): Box {
    const { cardWidth: width, cardHeight: height } = this.table.geometry;
    return {
      ...this.table.geometry.deal(Math.max(0, this.stockSize / COLUMNS - 1)),
      width,
      height,
    };
  }

  curve({ move, lane = ALONE }: Arrow): Curve {
    const { cardWidth, cardHeight, height } = this.table.geometry;
    if (move === "deal") {
      const { x, y } = this.stock();
      const at = (share: number) => ({ x: x + cardWidth / 2, y: y + cardHeight * share });
      return { from: at(0.16), bend: at(0.4), to: at(0.8) };
    }
    const { source, target, count } = move;
    const [first, end] = [this.corner(source, count), this.corner(target, 1)];
    const strip = count > 1 ? (this.corner(source, count - 1).y - first.y) / 2 : cardHeight * 0.6;
    const from = { x: first.x + lane.start * cardWidth, y: first.y + strip };
    const to = { x: end.x + lane.end * cardWidth, y: end.y + cardHeight * 0.6 };
    const sag = Math.min(SAG * Math.abs(to.x - from.x) + cardWidth * 0.15, cardWidth);
    const y = Math.max(from.y, to.y) + sag + lane.drop * cardWidth;
    return { from, bend: { x: (from.x + to.x) / 2, y: Math.min(y, height + cardWidth) }, to };
  }

  /** Of the card that is so many from the end of a column, counting from 1. */
  private corner(column: number, fromTheEnd: number): Point {
    return this.table.cornerOf({ column, index: (this.columns[column]?.length ?? 0) - fromTheEnd });
  }
}
