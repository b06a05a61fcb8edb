/** Play by mouse, pen and touch: drag a group, or click it to send it to its best target. */

import { COLUMNS, type Point } from "../../table/geometry";
import type { Highlights } from "../../table/highlights";
import type { Table } from "../../table/table";
import type { Link } from "../connection/link";
import type { CardId, Target } from "../connection/protocol";
import { carry, groupAt, locate } from "../connection/scene";
import type { DoubleClicks } from "./double_click";

/** How far a press must travel to lift the cards, in pixels. */
const SLOP = 6;
/** A press this short in distance and time is a click that slipped. */
const SLIP = 14;
const SLIP_MS = 300;
/** How far off a column a drop may be, in columns: further if it may go there. */
const REACH = 0.55;
const LEGAL_REACH = 0.8;
/** With the pointer and the card's middle both this near a column, no other can be meant. */
const ON_THE_CARDS = 0.45;
/** Cards this near their own column are being put back. */
const HOME_REACH = 0.4;

interface Press {
  pointer: number;
  card: CardId;
  start: Point;
  now: Point;
  /** From the card's corner to the pointer. */
  grip: Point;
  time: number;
  /** The furthest that it has been from its start. */
  travel: number;
}

export class Pointer {
  private press?: Press;

  constructor(
    private readonly table: Table,
    private readonly link: Link,
    private readonly highlights: Highlights,
    private readonly clicks: DoubleClicks,
    private readonly onPress: (column: number) => void,
  ) {
    const { element } = table;
    element.addEventListener("pointerdown", (event) => this.down(event));
    element.addEventListener("pointermove", (event) => this.move(event));
    element.addEventListener("pointerup", (event) => this.up(event));
    // Otherwise a quick drag counts as a fling, and Chrome spends the next tap on stopping it.
    element.addEventListener(
      "touchmove",
      (event) =>
        this.press && this.press.travel > SLOP && !link.isDisabled && event.preventDefault(),
      { passive: false },
    );
    for (const [column, pile] of table.piles.columns.entries()) {
      pile.firstElementChild?.addEventListener("click", () => {
        if (!link.scene.columns[column]?.length) link.click(column);
      });
    }
    for (const lost of ["pointercancel", "lostpointercapture"] as const) {
      element.addEventListener(lost, ({ pointerId }) => {
        if (pointerId === this.press?.pointer) this.cancel();
      });
    }
  }

  /** Puts back whatever is held. Returns whether anything was. */
  cancel(): boolean {
    const { press } = this;
    if (!press) return false;
    this.letGo();
    this.table.draw(this.link.scene);
    return true;
  }

  /** Keeps the held cards and their targets in step with the scene. */
  refresh(): void {
    const { press } = this;
    if (!press || press.travel <= SLOP || this.link.isDisabled) return;
    const place = locate(this.link.scene.columns, press.card);
    if (!place) {
      this.cancel();
      return;
    }
    const group = groupAt(this.link.scene, place);
    if (!group[0]?.face) return;
    const ids = group.map(({ id }) => id);
    this.table.hold(ids, { x: press.now.x - press.grip.x, y: press.now.y - press.grip.y });
    this.highlights.targets(this.targets(press), this.destination(press));
  }

  private down(event: PointerEvent): void {
    const onControl = (event.target as Element).closest("button");
    const start = this.table.pointOf(event);
    const place = this.table.cardAt(start);
    const card = place && groupAt(this.link.scene, place)[0];
    if (this.press || event.button !== 0 || onControl || !place || !card) return;
    const corner = this.table.cornerOf(place);
    const grip = { x: start.x - corner.x, y: start.y - corner.y };
    this.press = {
      pointer: event.pointerId,
      card: card.id,
      start,
      now: start,
      grip,
      time: event.timeStamp,
      travel: 0,
    };
    this.table.element.setPointerCapture(event.pointerId);
    // Without this the host would select text, or take the focus for the cell.
    event.preventDefault();
    this.onPress(place.column);
  }

  private move(event: PointerEvent): void {
    const { press } = this;
    if (press?.pointer !== event.pointerId) return;
    press.now = this.table.pointOf(event);
    press.travel = Math.max(press.travel, apart(press.start, press.now));
    this.refresh();
  }

  private up(event: PointerEvent): void {
    const { press } = this;
    if (press?.pointer !== event.pointerId) return;
    press.now = this.table.pointOf(event);
    const { scene } = this.link;
    const place = locate(scene.columns, press.card);
    const dragged = press.travel > (event.timeStamp - press.time < SLIP_MS ? SLIP : SLOP);
    const target = dragged ? this.destination(press) : undefined;
    const wanted = dragged
      ? target !== undefined && target !== place?.column
      : !this.clicks.isRepeat;
    if (!place || !wanted) {
      this.cancel();
      return;
    }
    this.letGo();
    if (!dragged) this.link.click(place.column, press.card);
    this.link.request(carry(scene, place.column, place.index, target));
  }

  private letGo(): void {
    this.press = undefined;
    this.table.release();
    this.highlights.targets([]);
  }

  private targets({ card }: Press): Target[] {
    const { scene } = this.link;
    const place = locate(scene.columns, card);
    return (scene.settled && place && groupAt(scene, place)[0]?.targets) || [];
  }

  private destination(press: Press): number | undefined {
    const { geometry, element } = this.table;
    const { now, grip } = press;
    if (
      now.y < -geometry.cardHeight / 2 ||
      now.y > element.offsetHeight + geometry.cardHeight / 2
    ) {
      return undefined;
    }
    const home = locate(this.link.scene.columns, press.card)?.column;
    const middle = now.x - grip.x + geometry.cardWidth / 2;
    if (home !== undefined && geometry.distance(middle, home) < HOME_REACH) return home;
    const columns = [...Array(COLUMNS).keys()];
    const plainlyMeant = columns.find((column) =>
      [now.x, middle].every((x) => geometry.distance(x, column) < ON_THE_CARDS),
    );
    if (plainlyMeant !== undefined) return plainlyMeant;
    // Some players aim with the pointer and some with the card, so go by the point between them.
    const x = (now.x + middle) / 2;
    const nearest = (columns: number[], reach: number) =>
      columns
        .filter((column) => geometry.distance(x, column) < reach)
        .sort((a, b) => geometry.distance(x, a) - geometry.distance(x, b))[0];
    const legal = this.targets(press).map(({ column }) => column);
    return nearest(legal, LEGAL_REACH) ?? nearest(columns, REACH);
  }
}

function apart(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
