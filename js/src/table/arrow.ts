/** The arrows on the table, each from the cards of a move to where they go, or at the stock. */

import type { Mark, Pointed } from "../connection/protocol";
import type { Scene } from "../connection/scene";
import { svg } from "../dom";
import type { Point } from "./geometry";
import type { Table } from "./table";

/** How far the arrow sags, as a share of its length. Sagging keeps it off the ranks. */
const SAG = 0.22;

const SHAPE = '<path class="sw-shaft"/><path class="sw-head"/>';

export class Arrows {
  private readonly elements: SVGSVGElement[] = [];

  constructor(private readonly table: Table) {}

  show(scene: Scene, marks: Mark[]): void {
    const shown = scene.settled ? marks : [];
    for (const spare of this.elements.splice(shown.length)) spare.remove();
    for (const [n, mark] of shown.entries()) this.draw(this.elements[n] ?? this.add(), scene, mark);
  }

  private add(): SVGSVGElement {
    const element = svg("0 0 0 0", SHAPE, "sw-arrow");
    element.removeAttribute("viewBox"); // so that it is drawn in the table's own pixels
    this.table.element.append(element);
    this.elements.push(element);
    return element;
  }

  private draw(element: SVGSVGElement, scene: Scene, { move, kind }: Mark): void {
    const { cardWidth } = this.table.geometry;
    const [from, to] = this.ends(scene, move);
    const sag = Math.min(SAG * Math.abs(to.x - from.x) + cardWidth * 0.15, cardWidth);
    const bend = {
      x: (from.x + to.x) / 2,
      y: move === "deal" ? to.y : Math.max(from.y, to.y) + sag,
    };
    const heading = Math.atan2(to.y - bend.y, to.x - bend.x);
    const size = Math.max(11, cardWidth * 0.27);
    const behind = (turn: number, by: number) =>
      `${to.x - by * Math.cos(heading + turn)} ${to.y - by * Math.sin(heading + turn)}`;
    const [shaft, head] = element.children;
    shaft?.setAttribute("d", `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${behind(0, size * 0.7)}`);
    head?.setAttribute("d", `M${to.x} ${to.y}L${behind(0.5, size)}L${behind(-0.5, size)}Z`);
    element.style.setProperty("--sw-shaft", `${size * 0.33}px`);
    element.classList.toggle("sw-forbidden", kind === "forbidden");
  }

  private ends({ columns, stock }: Scene, move: Pointed): [Point, Point] {
    const { table } = this;
    const { cardWidth, cardHeight, narrow } = table.geometry;
    if (move === "deal") {
      const { x, y } = table.geometry.deal(Math.max(0, stock.length / columns.length - 1));
      const to = { x: x + cardWidth * 0.35, y: y + cardHeight * 0.6 };
      return [{ x: to.x - cardWidth * 1.7, y: to.y + (narrow ? 0 : cardHeight * 0.9) }, to];
    }
    const last = (column: number) => (columns[column]?.length ?? 0) - 1;
    const index = last(move.source) + 1 - move.count;
    const head = table.cornerOf({ column: move.source, index });
    const next = table.cornerOf({ column: move.source, index: index + 1 });
    const strip = move.count > 1 ? (next.y - head.y) / 2 : cardHeight * 0.6;
    const end = table.cornerOf({ column: move.target, index: last(move.target) });
    return [
      { x: head.x + cardWidth / 2, y: head.y + strip },
      { x: end.x + cardWidth / 2, y: end.y + cardHeight * 0.6 },
    ];
  }
}
