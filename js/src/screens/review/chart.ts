/** The chart of a game's chances, which is also a slider through its decisions. */

import type { ChartPoint } from "../../shell/connection/protocol";
import { clamp, h, svg } from "../../shell/dom";
import { percent } from "../../shell/names";
import type { Words } from "../../shell/words";

const SIGNS = { good: "", inaccuracy: "?!", mistake: "?", blunder: "??" };
const KEYS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  Home: Number.NEGATIVE_INFINITY,
  End: Number.POSITIVE_INFINITY,
};
/** A press this near a marked decision, in pixels, is taken to be on it. */
const REACH = 8;

function verdictName({ trAs }: Words, verdict: ChartPoint["verdict"]): string {
  return {
    good: "",
    inaccuracy: trAs("verdict", "inaccuracy"),
    mistake: trAs("verdict", "mistake"),
    blunder: trAs("verdict", "blunder"),
  }[verdict];
}

export class Chart {
  readonly element: HTMLElement;
  private readonly plot = h("div", { class: "sw-chart-plot" });
  private readonly cursor = h("i", { class: "sw-chart-cursor" });
  private points: ChartPoint[] = [];
  private drawn?: string;
  private index = 0;
  /** Where the player last asked to go, which Python may not have reached yet. */
  private wanted?: number;

  constructor(
    private readonly words: Words,
    private readonly look: (point: ChartPoint) => void,
  ) {
    const scale = [1, 0.5, 0].map((chance) => h("small", {}, percent(words, chance)));
    const about = { role: "slider", tabindex: "0", "aria-label": words.tr("Chance of a win") };
    const element = h("div", { class: "sw-chart", "aria-valuemin": "0", ...about });
    element.append(h("div", { class: "sw-chart-scale" }, ...scale), this.plot);
    element.addEventListener("pointerdown", (event) => {
      element.setPointerCapture(event.pointerId);
      this.point(event, REACH);
    });
    element.addEventListener("pointermove", (event) => {
      if (element.hasPointerCapture(event.pointerId)) this.point(event, 0);
    });
    element.addEventListener("keydown", (event) => {
      const step = KEYS[event.key];
      if (!step) return;
      event.preventDefault();
      event.stopPropagation();
      this.go((this.wanted ?? this.index) + step);
    });
    this.element = element;
  }

  /** While `busy`, the snapshot is behind the player. */
  show(points: ChartPoint[], played: number, busy: boolean): void {
    this.element.hidden = points.length < 2;
    const key = JSON.stringify(points);
    if (key !== this.drawn) {
      [this.drawn, this.points] = [key, points];
      this.plot.replaceChildren(this.curve(), ...this.marks(), this.cursor);
    }
    if (!busy) this.wanted = undefined;
    this.index = points.findLastIndex(({ position }) => position <= played);
    const [here, next] = [points[this.index], points[this.index + 1]];
    if (!here) return;
    const part = next ? (played - here.position) / (next.position - here.position) : 0;
    this.cursor.style.left = `${this.x(this.index + part)}%`;
    this.element.ariaValueMax = String(points.length - 1);
    this.element.ariaValueNow = String(this.index);
    const { words } = this;
    const place = words.tr("After move {number}: {chance}", {
      number: here.position,
      chance: percent(words, here.chance),
    });
    this.element.ariaValueText =
      here.verdict === "good" ? place : words.list([place, verdictName(words, here.verdict)]);
  }

  private x(index: number): number {
    return (100 * index) / Math.max(1, this.points.length - 1);
  }

  /** Where a decision's loss is drawn: at its key move, on the way to the next decision. */
  private dropAt(index: number): number {
    const [here, next] = [this.points[index], this.points[index + 1]];
    const part = here && next ? (here.key - here.position) / (next.position - here.position) : 0;
    return this.x(index + part);
  }

  private curve(): SVGSVGElement {
    const corners = this.points.flatMap(({ chance, loss }, n) => [
      `${this.x(n)},${100 - 100 * chance}`,
      ...[chance, chance - loss].map((value) => `${this.dropAt(n)},${100 - 100 * value}`),
    ]);
    const line = corners.join(" ");
    const markup = `<polygon points="${line} 100,100 0,100"/><polyline points="${line}"/>`;
    const picture = svg("0 0 100 100", markup, "sw-chart-curve");
    picture.setAttribute("preserveAspectRatio", "none");
    return picture;
  }

  private marks(): HTMLElement[] {
    return this.points.flatMap(({ chance, loss, verdict }, n) => {
      if (verdict === "good") return [];
      const mark = h(
        "i",
        { class: "sw-drop", "data-verdict": verdict },
        h("b", {}, SIGNS[verdict]),
      );
      const [left, top, height] = [this.dropAt(n), 100 - 100 * chance, 100 * loss].map(
        (at) => `${at}%`,
      );
      Object.assign(mark.style, { left, top, height });
      return [mark];
    });
  }

  private point({ clientX }: PointerEvent, reach: number): void {
    const { left, width } = this.plot.getBoundingClientRect();
    const distance = (n: number) => Math.abs(left + (width * this.dropAt(n)) / 100 - clientX);
    const nearest = [...this.points.keys()].sort((a, b) => distance(a) - distance(b));
    const marked = nearest.find((n) => this.points[n]?.verdict !== "good" && distance(n) <= reach);
    const index = marked ?? nearest[0] ?? 0;
    if (reach || index !== (this.wanted ?? this.index)) this.go(index);
  }

  private go(index: number): void {
    this.wanted = clamp(index, 0, this.points.length - 1);
    const point = this.points[this.wanted];
    if (point) this.look(point);
  }
}
