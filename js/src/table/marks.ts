/** The arrows and highlights on the table, with their labels. */

import type { Mark, Snapshot } from "../shell/connection/protocol";
import type { Scene } from "../shell/connection/scene";
import { clamp, h, svg } from "../shell/dom";
import { withCardsNamed } from "../shell/names";
import type { Words } from "../shell/words";
import type { Box, Point } from "./geometry";
import { along, type Curve, MarkShapes } from "./mark_shapes";
import type { Table } from "./table";

/** Where on its arrow a label may go, best first. */
const LABEL_SPOTS = [0.5, 0.35, 0.65, 0.2, 0.8];
const LABEL_HEIGHT = 20;

type MarkedScene = Omit<Scene, "snapshot"> & {
  snapshot: Pick<Snapshot, "marks" | "revision" | "caption">;
};

export class Marks {
  /** Reads out what a notebook has drawn. */
  readonly voice = h("div", { class: "sw-voice", "aria-live": "polite" });
  private elements: Element[] = [];
  /** By labels, and by the ends of arrows. */
  private taken: Box[] = [];
  private drawn = "";
  private spoken = "";

  constructor(
    private readonly words: Words,
    private readonly table: Table,
  ) {}

  show(scene: MarkedScene): void {
    const marks = scene.settled ? scene.snapshot.marks : [];
    const drawn = JSON.stringify([marks, scene.snapshot.revision, this.table.geometry]);
    if (drawn !== this.drawn) this.draw(scene, marks);
    this.drawn = drawn;
    const names = scene.snapshot.marks.map(({ looks }) => looks?.name);
    const spoken = this.words.sentences(scene.snapshot.caption, ...names);
    if (spoken !== this.spoken) this.voice.replaceChildren(...withCardsNamed(this.words, spoken));
    this.spoken = spoken;
  }

  private draw({ columns, stock }: MarkedScene, marks: Mark[]): void {
    for (const element of this.elements.splice(0)) element.remove();
    this.taken = [];
    const shapes = new MarkShapes(this.table, columns, stock.length);
    const { cardWidth } = this.table.geometry;
    const lit: number[] = [];
    const spots = marks.map((mark) => {
      if (mark.kind === "highlight") {
        const box = shapes.box(mark, lit.filter((column) => column === mark.column).length);
        lit.push(mark.column);
        this.add(light(box), mark);
        return [{ x: box.x + box.width / 2, y: box.y + box.height + LABEL_HEIGHT * 0.6 }];
      }
      const curve = shapes.curve(mark);
      this.add(arrow(curve, cardWidth), mark);
      if (mark.move === "deal") {
        const box = shapes.stock();
        this.add(light(box), mark);
        return [{ x: box.x + box.width / 2, y: box.y + box.height + LABEL_HEIGHT * 1.5 }];
      }
      const size = headSize(cardWidth);
      for (const { x, y } of [curve.from, curve.to])
        this.taken.push({ x: x - size / 2, y: y - size / 2, width: size, height: size * 1.5 });
      return LABEL_SPOTS.map((t) => along(curve, t));
    });
    for (const [n, mark] of marks.entries()) this.label(mark, spots[n] ?? []);
  }

  private add(element: HTMLElement | SVGElement, { kind, looks }: Mark): void {
    element.ariaHidden = "true";
    element.classList.toggle("sw-forbidden", kind === "forbidden");
    element.classList.toggle("sw-coloured", !!looks?.color);
    if (looks?.color) element.style.color = looks.color;
    this.table.element.append(element);
    this.elements.push(element);
  }

  /** It takes the first of `spots` that is free, or else a row below or above, with a line. */
  private label(mark: Mark, spots: Point[]): void {
    if (!mark.looks?.label) return;
    const element = h("div", { class: "sw-label" }, h("span", { dir: "auto" }, mark.looks.label));
    this.add(element, mark);
    const { width: room, height: depth } = this.table.geometry;
    const [width, height] = [element.offsetWidth, LABEL_HEIGHT];
    const { x = 0, y = 0 } = spots[0] ?? {};
    const rows = Array.from({ length: Math.floor(depth / height) }, (_, n) => (n + 1) * height);
    const boxes = [
      ...spots,
      ...[...rows, ...rows.map((by) => -by)].map((by) => ({ x, y: y + by })),
    ].map((spot) => ({
      x: clamp(spot.x - width / 2, 0, room - width),
      y: clamp(spot.y - height / 2, 0, depth - height),
      width,
      height,
    }));
    const box = boxes.find((each) => !this.taken.some((other) => overlap(each, other))) ?? boxes[0];
    if (!box) return;
    this.taken.push(box);
    element.style.translate = `${Math.round(box.x)}px ${Math.round(box.y)}px`;
    if (boxes.indexOf(box) < spots.length) return;
    const line = h("div", { class: "sw-leader" });
    line.style.translate = `${x}px ${Math.min(y, box.y)}px`;
    line.style.height = `${Math.abs(box.y - y)}px`;
    this.add(line, mark);
  }
}

function overlap(a: Box, b: Box): boolean {
  return (
    a.x < b.x + b.width &&
    b.x < a.x + a.width &&
    a.y < b.y + b.height - 0.5 &&
    b.y < a.y + a.height - 0.5
  );
}

function light({ x, y, width, height }: Box): HTMLElement {
  const element = h("div", { class: "sw-light" });
  Object.assign(element.style, {
    translate: `${x}px ${y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
  return element;
}

function headSize(cardWidth: number): number {
  return Math.max(11, cardWidth * 0.27);
}

function arrow({ from, bend, to }: Curve, cardWidth: number): SVGElement {
  const heading = Math.atan2(to.y - bend.y, to.x - bend.x);
  const size = headSize(cardWidth);
  const behind = (turn: number, by: number) =>
    `${to.x - by * Math.cos(heading + turn)} ${to.y - by * Math.sin(heading + turn)}`;
  const shaft = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${behind(0, size * 0.7)}`;
  const head = `M${to.x} ${to.y}L${behind(0.5, size)}L${behind(-0.5, size)}Z`;
  const shape = `<path class="sw-shaft" d="${shaft}"/><path class="sw-head" d="${head}"/>`;
  const element = svg("0 0 0 0", `<g class="sw-edge">${shape}</g>${shape}`, "sw-arrow");
  element.removeAttribute("viewBox"); // so that it is drawn in the table's own pixels
  element.style.setProperty("--sw-shaft", `${size * 0.33}px`);
  return element;
}
