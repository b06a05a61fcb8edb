/** Where things lie on the table, in pixels from its top left corner. */

import type { Card } from "../shell/connection/protocol";
import { clamp } from "../shell/dom";
import { INDEX_HEIGHT } from "./art/deck";

export const COLUMNS = 10;
export const RUNS = 8;
export const RUN_LENGTH = 13;
const DEALS = 5;
const ASPECT = 1.4;
/** Below this width the stock and the runs go above the columns, not beside them. */
const NARROW = 520;
/** Below this card width, faces drop their pips for a large rank and suit. */
const SMALL_CARD = 56;
const LARGEST_INDEX_SCALE = 1.75;
/** The width of card on which a rank and suit of their usual size are easy to read. */
const EASY_CARD = 68;
/** Small cards are spread further, in card widths, to give a finger something to hit. */
const SMALL_STEP = 0.68;
const FINGER_STEP = 23;
const LABEL_HEIGHT = 19;
/** The least strip of a covered card that can still be read and picked, and a comfortable one. */
const LEAST_STEP = 11.5;
const EASY_STEP = 17;
const LEAST_DOWN_STEP = 3;
/** In a very long column, the last card runs off the table until only this much of it shows. */
const LAST_CARD_SHOWN = 0.32;
/** However short the window, columns get this much. */
const LEAST_COLUMN_HEIGHT = 300;
/** However small the cards, columns get this much if it fits: 35 cards and some to spare. */
const ROOMY_COLUMN_HEIGHT = 470;

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Fan {
  /** Of each card, from the top of the column. */
  offsets: number[];
  /** How far to scale the rank and suit of covered cards, so that they fit their strip. */
  indexScale: number;
}

export class Geometry {
  readonly cardWidth: number;
  readonly cardHeight: number;
  readonly pitch: number;
  readonly height: number;
  readonly narrow: boolean;
  readonly small: boolean;
  readonly indexScale: number;
  /** From one face-up card to the next, where there is room. */
  readonly step: number;
  private readonly left: number;
  private readonly top: number;

  /** `room` is the most height that fits the screen; with `fill`, the table takes all of it. */
  constructor(
    readonly width: number,
    room: number,
    fill: boolean,
    leastColumn = LEAST_COLUMN_HEIGHT,
    readonly leftHanded = false,
  ) {
    this.narrow = width < NARROW;
    const slots = this.narrow ? COLUMNS + 0.15 : COLUMNS + 1.75;
    const share = this.narrow ? 0.93 : 0.88;
    const widest = Math.max(room, fill ? leastColumn : LEAST_COLUMN_HEIGHT) / 5.6;
    this.cardWidth = Math.max(8, Math.floor(Math.min((width / slots) * share, widest)));
    this.cardHeight = Math.round(this.cardWidth * ASPECT);
    this.pitch = Math.min(width / slots, this.cardWidth * 1.25);
    this.small = this.cardWidth < SMALL_CARD;
    this.indexScale = this.small ? Math.min(EASY_CARD / this.cardWidth, LARGEST_INDEX_SCALE) : 1;
    this.step = this.small
      ? Math.min(this.cardWidth * SMALL_STEP, FINGER_STEP)
      : this.cardWidth * INDEX_HEIGHT;
    this.left =
      (width - this.pitch * (this.narrow ? COLUMNS : COLUMNS + 1.3) + this.pitch - this.cardWidth) /
        2 +
      (leftHanded && !this.narrow ? 1.3 * this.pitch : 0);
    this.top = LABEL_HEIGHT + (this.narrow ? this.cardHeight + LABEL_HEIGHT + 8 : 2);
    const least = this.top + leastColumn;
    this.height = Math.round(
      clamp(
        room,
        least,
        fill ? room : this.top + Math.max(7.5 * this.cardWidth, ROOMY_COLUMN_HEIGHT),
      ),
    );
  }

  equals({ width, height, cardWidth, leftHanded }: Geometry): boolean {
    return (
      leftHanded === this.leftHanded &&
      width === this.width &&
      height === this.height &&
      cardWidth === this.cardWidth
    );
  }

  column(column: number): Box {
    const x = Math.round(this.left + column * this.pitch);
    return { x, y: this.top, width: this.cardWidth, height: this.height - this.top };
  }

  /** How far `x` is from the middle of a column, in columns. */
  distance(x: number, column: number): number {
    return Math.abs(x - this.column(column).x - this.cardWidth / 2) / this.pitch;
  }

  /**
   * Spreads a column, closing up its face-down cards first when it is long. With `plain`,
   * they are spread wider, so that a beginner cannot miss them.
   */
  fan(cards: Card[], plain: boolean): Fan {
    const covered = cards.slice(0, -1);
    const firstUp = covered.findIndex((card) => card.face);
    const down = firstUp < 0 ? covered.length : firstUp;
    const up = covered.length - down;
    const room = this.height - this.top - this.cardHeight - 6;
    const downStep = clamp(
      (room - up * this.step) / (down || 1),
      LEAST_DOWN_STEP,
      this.cardWidth * (this.small ? 0.2 : 0.11) * (plain ? 1.8 : 1),
    );
    const spare = room - down * downStep;
    const croppable = this.cardHeight + 6 - Math.max(EASY_STEP, LAST_CARD_SHOWN * this.cardHeight);
    const cropped = Math.min(EASY_STEP, (spare + croppable) / (up || 1));
    const step = Math.min(this.step, Math.max(LEAST_STEP, cropped, spare / (up || 1)));
    return {
      offsets: cards.map((_, n) => Math.min(n, down) * downStep + Math.max(0, n - down) * step),
      indexScale: Math.min(this.indexScale, step / (this.cardWidth * INDEX_HEIGHT)),
    };
  }

  /** The table's height, unless a column is so long that it must have more to stay readable. */
  heightFor(fans: Fan[]): number {
    const deepest = Math.max(...fans.map(({ offsets }) => offsets.at(-1) ?? 0));
    return Math.max(this.height, Math.floor(this.top + deepest + EASY_STEP));
  }

  private get rail(): number {
    return Math.round(this.left + (this.leftHanded ? -1.3 : COLUMNS + 0.3) * this.pitch);
  }

  /** Where a row of piles begins, above the columns of a narrow table. */
  private corner(onTheRight: boolean, spread: number): number {
    return onTheRight ? this.column(COLUMNS - 1).x - spread : this.column(0).x;
  }

  private get stockStep(): number {
    return Math.round(this.cardWidth * (this.narrow ? 0.25 : 0.1));
  }

  stock(): Box {
    const spread = (DEALS - 1) * this.stockStep;
    const [width, height] = [this.cardWidth, this.cardHeight + LABEL_HEIGHT];
    return this.narrow
      ? { x: this.corner(!this.leftHanded, spread), y: 8, width: width + spread, height }
      : { x: this.rail, y: this.top, width, height: height + spread };
  }

  /** Of a deal in the stock, counting from the one that will be dealt last. */
  deal(fromLast: number): Point {
    const { x, y } = this.stock();
    return this.narrow
      ? { x: x + (DEALS - 1 - fromLast) * this.stockStep, y }
      : { x, y: y + fromLast * this.stockStep };
  }

  private get runStep(): number {
    if (this.narrow) return Math.floor(this.pitch * 0.95);
    const room = this.height - this.runsTop - LABEL_HEIGHT - this.cardHeight - 4;
    return Math.floor(clamp(room / (RUNS - 1), 0, this.step));
  }

  private get runsTop(): number {
    return this.top + this.stock().height + 14;
  }

  runs(): Box {
    const spread = (RUNS - 1) * this.runStep;
    const [width, height] = [this.cardWidth, this.cardHeight + LABEL_HEIGHT];
    return this.narrow
      ? { x: this.corner(this.leftHanded, spread), y: 8, width: width + spread, height }
      : { x: this.rail, y: this.runsTop, width, height: height + spread };
  }

  run(run: number): Point {
    const { x, y } = this.runs();
    return this.narrow ? { x: x + run * this.runStep, y } : { x, y: y + run * this.runStep };
  }

  /** The middle of the space that the columns have. */
  get middle(): Point {
    const x = this.left + ((COLUMNS - 1) * this.pitch + this.cardWidth) / 2;
    return { x, y: (this.top + this.height) / 2 };
  }

  /** The place of a card in the ring that a won game is laid out in; `share` goes from 0 to 1. */
  ring(share: number): Point & { angle: number } {
    const turn = 2 * Math.PI * share;
    const margin = this.cardHeight * 0.62;
    const down = (this.height - this.top) / 2;
    const across = Math.min((COLUMNS * this.pitch) / 2, 1.9 * down);
    return {
      x: this.middle.x - this.cardWidth / 2 + (across - margin) * Math.sin(turn),
      y: this.middle.y - this.cardHeight / 2 - (down - margin) * Math.cos(turn),
      angle: 360 * share,
    };
  }
}
