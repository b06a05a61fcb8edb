/** One card on the table: its face, its place, and how it gets from one place to the next. */

import { h, svg } from "../shell/dom";
import { faceParts } from "./art/deck";
import type { Point } from "./geometry";

export const GLIDE_MS = 190;
const FLIP_MS = 200;
/** Cards in the air are drawn above all those at rest. */
const AIRBORNE = 300;
const EASING = "cubic-bezier(.25,.6,.3,1)";

export interface Spot extends Point {
  /** The element of the column, stock or runs that holds the card, and its corner. */
  pile: HTMLElement;
  origin: Point;
  layer: number;
  angle?: number;
}

export interface Motion {
  from: Point;
  delay?: number;
  duration?: number;
  /** A place to go to at once, and wait at until the delay is over. */
  via?: Point & { layer: number };
}

export class Sprite {
  readonly element = h("span", { class: "sw-card" });
  spot?: Spot;
  face?: string;
  private flight?: Animation;

  constructor(private readonly deck: string) {}

  /** Where the card is drawn at this moment. Read this for all cards before moving any. */
  drawnAt(): Point | undefined {
    if (!this.spot || this.flight?.playState !== "running") return this.spot;
    const [x = 0, y = 0] = getComputedStyle(this.element)
      .translate.split(" ")
      .map(Number.parseFloat);
    return { x: this.spot.origin.x + (x || 0), y: this.spot.origin.y + y };
  }

  /** Shows a face, or the back. With a delay, a card that comes face up is seen to turn. */
  show(face: string | undefined, flipDelay?: number): void {
    if (face === this.face) return;
    const wasDown = !this.face;
    this.face = face;
    if (!face) {
      this.element.replaceChildren();
      delete this.element.dataset.suit;
      return;
    }
    const { index, body, emblem } = faceParts(face, this.deck);
    const markup = `<g class="sw-index">${index}</g><g class="sw-body">${body}</g><g class="sw-emblem">${emblem}</g>`;
    this.element.replaceChildren(svg("0 0 100 140", markup, "sw-face"));
    this.element.dataset.suit = face.charAt(1);
    if (!wasDown || flipDelay === undefined) return;
    const timing = { duration: FLIP_MS, delay: flipDelay, fill: "backwards" } as const;
    this.element.animate({ scale: ["1 1", "0 1.04", "1 1"] }, timing);
    this.element.animate(
      { opacity: [1, 1, 0, 0], offset: [0, 0.5, 0.5, 1] },
      { ...timing, pseudoElement: "::after" },
    );
  }

  isAt({ x, y, pile }: Spot): boolean {
    return this.spot?.x === x && this.spot.y === y && this.spot.pile === pile;
  }

  /** Puts the card at `spot`: at once, or by way of `motion`. */
  put(spot: Spot, motion?: Motion): void {
    const { style } = this.element;
    const translate = ({ x, y }: Point) => `${x - spot.origin.x}px ${y - spot.origin.y}px`;
    const before = this.spot;
    this.flight?.cancel();
    this.spot = spot;
    style.translate = translate(spot);
    style.rotate = `${spot.angle ?? 0}deg`;
    style.zIndex = String(spot.layer);
    if (!motion) return;

    const { from, via, delay = 0, duration = GLIDE_MS } = motion;
    const total = delay + duration;
    const stays = before?.pile === spot.pile && Math.abs(from.x - spot.x) < 1 && !spot.angle;
    const movingLayer = spot.layer + (stays ? 0 : AIRBORNE) + (via ? AIRBORNE : 0);
    const waiting = via ? via.layer + AIRBORNE : (before?.layer ?? spot.layer);
    const rotate = `${before?.angle ?? 0}deg`;
    const frame = (point: Point, zIndex: number, time: number) => ({
      translate: translate(point),
      rotate,
      zIndex,
      // A card on its way out of the stock must not take the next click on it.
      pointerEvents: "none",
      offset: time / total,
      easing: EASING,
    });
    this.flight = this.element.animate(
      [
        frame(from, waiting, 0),
        frame(via ?? from, waiting, Math.min(GLIDE_MS, delay)),
        frame(via ?? from, waiting, delay),
        frame(via ?? from, movingLayer, delay),
        { ...frame(spot, movingLayer, total), rotate: style.rotate },
      ],
      total,
    );
  }

  /** Takes the card by way of `stops`, the last of which is where it lies, `pace` ms apart. */
  followPath(stops: Point[], pace: number): void {
    const { spot } = this;
    if (!spot) return;
    this.flight?.cancel();
    const frames = stops.map(({ x, y }) => ({
      translate: `${x - spot.origin.x}px ${y - spot.origin.y}px`,
      zIndex: spot.layer + AIRBORNE,
      easing: EASING,
    }));
    this.flight = this.element.animate(frames, pace * (stops.length - 1));
  }

  shake(): void {
    const shifts = [0, -4, 4, -2, 0].map((x) => ({ transform: `translateX(${x}px)` }));
    this.element.animate(shifts, 240);
  }
}
