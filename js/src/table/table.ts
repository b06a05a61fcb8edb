/** The green table: draws a scene, and tells what lies at a point. */

import type { CardId } from "../shell/connection/protocol";
import type { Place } from "../shell/connection/scene";
import { h, svg, uniqueName } from "../shell/dom";
import { columnName, suitName } from "../shell/names";
import type { Words } from "../shell/words";
import { FRAME, WEB } from "./art/back";
import { shapes } from "./art/deck";
import { type Box, COLUMNS, type Fan, Geometry, type Point, RUNS } from "./geometry";
import {
  arrange,
  motion,
  openingMotion,
  type Piles,
  type Placement,
  type TableScene,
} from "./placement";
import { type Motion, Sprite } from "./sprite";

const BACK_IMAGE = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140" preserveAspectRatio="none">${FRAME}${WEB}</svg>`;
const BACK_URL = `url("data:image/svg+xml,${encodeURIComponent(BACK_IMAGE)}")`;
/** Under narrower cards, captions leave out a word. */
const LONG_CAPTION_WIDTH = 66;
const TURN_UP_DELAY_MS = 60;
/** Cards being dragged are drawn above all others. */
const HELD = 800;

export class Table {
  readonly element = h("div", {
    class: "sw-table",
    role: "application",
  });
  readonly piles: Piles;
  geometry = new Geometry(800, 500, false);
  /** Whether cards glide and turn, or just appear. */
  animated = true;
  private readonly deck = `${uniqueName()}-`;
  private readonly sprites = new Map<CardId, Sprite>();
  private readonly stockCount = h("span", { class: "sw-caption" });
  private readonly runCount = h("span", { class: "sw-caption" });
  private readonly runSlots = Array.from({ length: RUNS }, () => h("span", { class: "sw-slot" }));
  private fans: Fan[] = [];
  private held = new Set<CardId>();
  private scene?: TableScene;

  constructor(private readonly words: Words) {
    this.element.ariaLabel = words.tr("Spider table. Press question mark for the keys.");
    const column = (n: number) =>
      h(
        "div",
        { class: "sw-column", "data-column": String(n), role: "group", tabindex: n ? "-1" : "0" },
        h("span", { class: "sw-slot" }),
      );
    this.piles = {
      columns: Array.from({ length: COLUMNS }, (_, n) => column(n)),
      stock: h(
        "button",
        { type: "button", class: "sw-stock", "data-stock": "" },
        h("span", { class: "sw-slot" }),
        this.stockCount,
      ),
      runs: h("div", { class: "sw-runs", role: "img" }, ...this.runSlots, this.runCount),
    };
    const { columns, stock, runs } = this.piles;
    this.element.style.setProperty("--sw-web", BACK_URL);
    const defs = svg("0 0 0 0", `<defs>${shapes(this.deck)}</defs>`, "sw-shapes");
    this.element.append(defs, ...columns, stock, runs);
    this.resize(this.geometry);
  }

  resize(geometry: Geometry): void {
    this.geometry = geometry;
    const { style, classList } = this.element;
    style.setProperty("--sw-card-width", `${geometry.cardWidth}px`);
    style.setProperty("--sw-card-height", `${geometry.cardHeight}px`);
    style.setProperty("--sw-ring-x", `${geometry.middle.x}px`);
    style.setProperty("--sw-ring-y", `${geometry.middle.y}px`);
    classList.toggle("sw-small", geometry.small);
    for (const [n, pile] of this.piles.columns.entries()) setBox(pile, geometry.column(n));
    setBox(this.piles.stock, geometry.stock());
    const runs = geometry.runs();
    setBox(this.piles.runs, runs);
    for (const [n, slot] of this.runSlots.entries()) {
      const { x, y } = geometry.run(n);
      slot.style.translate = `${x - runs.x}px ${y - runs.y}px`;
    }
    if (this.scene) this.draw(this.scene, true);
  }

  draw(scene: TableScene, resized = false): void {
    const moving = this.animated && !resized && this.scene !== undefined;
    const opening = scene.snapshot.round !== this.scene?.snapshot.round;
    this.scene = scene;
    if (opening) this.clear();
    this.fans = scene.columns.map((cards) => this.geometry.fan(cards, !!scene.snapshot.lesson));
    this.element.style.height = `${this.geometry.heightFor(this.fans)}px`;

    const parts = arrange(scene, this.geometry, this.fans, this.piles);
    const motions = parts.map((part) => (moving ? this.motionOf(part, opening) : undefined));
    // A card under a finished run turns up once the run has gone.
    const leaving = new Map<number, number>();
    for (const { via, delay = 0 } of motions.filter((planned) => !!planned)) {
      if (via) leaving.set(via.x, Math.max(delay, leaving.get(via.x) ?? 0));
    }
    const last = new Map<HTMLElement, Element>();
    for (const [n, part] of parts.entries()) {
      const { card, spot } = part;
      const sprite = this.sprite(card.id);
      // Keep the document in the order of the cards, moving as few elements as will do.
      const previous = last.get(spot.pile);
      if (previous && previous.nextElementSibling !== sprite.element)
        previous.after(sprite.element);
      else if (!previous && sprite.element.parentElement !== spot.pile)
        spot.pile.append(sprite.element);
      last.set(spot.pile, sprite.element);

      const planned = motions[n];
      sprite.show(
        card.face,
        moving ? (planned?.delay ?? leaving.get(spot.x) ?? 0) + TURN_UP_DELAY_MS : undefined,
      );
      this.applyStyle(sprite.element, part, scene);
      if (this.held.has(card.id)) continue;
      if (resized || !sprite.isAt(spot) || sprite.spot?.layer !== spot.layer)
        sprite.put(spot, planned);
    }
    this.element.classList.toggle("sw-won", scene.snapshot.status === "won");
    this.label(scene);
  }

  private clear(): void {
    for (const { element } of this.sprites.values()) element.remove();
    this.sprites.clear();
  }

  private sprite(id: CardId): Sprite {
    const sprite = this.sprites.get(id) ?? new Sprite(this.deck);
    this.sprites.set(id, sprite);
    return sprite;
  }

  private motionOf(part: Placement, opening: boolean): Motion | undefined {
    if (opening) return openingMotion(part, this.geometry);
    const sprite = this.sprites.get(part.card.id);
    const from = sprite && !sprite.isAt(part.spot) && sprite.drawnAt();
    return from ? motion(part, from, this.sprites, this.geometry, this.piles) : undefined;
  }

  private applyStyle(element: HTMLElement, part: Placement, scene: TableScene): void {
    const { face, targets } = part.card;
    const inColumn = part.column !== undefined;
    if (face && inColumn) element.dataset.card = face;
    else delete element.dataset.card;
    const uncovered = part.row === (scene.columns[part.column ?? -1]?.length ?? 0) - 1;
    element.classList.toggle("sw-dim", inColumn && !!face && !targets && !uncovered);
    element.classList.toggle("sw-buried", !!part.buried);
    element.style.setProperty("--sw-index", part.indexScale.toFixed(2));
  }

  private label({ columns, stock, snapshot }: TableScene): void {
    for (const [n, pile] of this.piles.columns.entries()) {
      pile.setAttribute("aria-label", columnName(this.words, n, columns[n] ?? []));
    }
    const { geometry } = this;
    const tight = geometry.cardWidth < LONG_CAPTION_WIDTH;
    const { tr, trPlural, list } = this.words;
    const count = stock.length / COLUMNS;
    const deals = trPlural("{count} deal left", "{count} deals left", { count });
    this.stockCount.textContent = tight
      ? trPlural("{count} deal", "{count} deals", { count })
      : deals;
    const lowest = geometry.deal(Math.max(0, stock.length / COLUMNS - 1));
    this.stockCount.style.top = `${lowest.y - geometry.stock().y + geometry.cardHeight + 3}px`;
    this.piles.stock.setAttribute("aria-label", tr("Stock: {deals}", { deals }));
    const suits = snapshot.completed.map((run) => suitName(this.words, run[0]?.face ?? ""));
    const total = snapshot.runs;
    const runs =
      tight && !geometry.narrow
        ? tr("{number} of {total}", { number: suits.length, total })
        : trPlural("{number} of {count} run", "{number} of {count} runs", {
            number: suits.length,
            count: total,
          });
    this.runCount.textContent = total ? runs : "";
    const lastSlot = geometry.run(Math.max(0, total - 1));
    this.runCount.style.top = `${lastSlot.y - geometry.runs().y + geometry.cardHeight + 3}px`;
    for (const [n, slot] of this.runSlots.entries()) slot.hidden = n >= total;
    this.piles.runs.setAttribute(
      "aria-label",
      suits.length
        ? tr("Runs completed: {suits}", { suits: list(suits) })
        : tr("Runs completed: none"),
    );
  }

  /** A pointer's position on the table, even if the host has scaled it. */
  pointOf({ clientX, clientY }: MouseEvent): Point {
    const box = this.element.getBoundingClientRect();
    const scale = box.width / this.element.offsetWidth;
    return { x: (clientX - box.left) / scale, y: (clientY - box.top) / scale };
  }

  /** The card that lies at `point`, or will once it lands: a card in the air is not in the way. */
  cardAt({ x, y }: Point): Place | undefined {
    const column = this.fans.findIndex((_, n) => this.geometry.distance(x, n) <= 0.5);
    const offsets = this.fans[column]?.offsets ?? [];
    const depth = y - this.geometry.column(column).y;
    const index = offsets.findLastIndex((offset) => Math.round(offset) <= depth);
    const onCard = index >= 0 && depth <= (offsets[index] ?? 0) + this.geometry.cardHeight;
    return onCard ? { column, index } : undefined;
  }

  /** Where the card at `place` lies. */
  cornerOf({ column, index }: Place): Point {
    const { x, y } = this.geometry.column(column);
    return { x, y: y + (this.fans[column]?.offsets[index] ?? 0) };
  }

  /** Holds cards in the air, the first with its corner at `point`. */
  hold(ids: CardId[], { x, y }: Point): void {
    this.held = new Set(ids);
    for (const [n, id] of ids.entries()) {
      const sprite = this.sprites.get(id);
      if (!sprite?.spot) continue;
      sprite.element.classList.add("sw-held");
      sprite.put({ ...sprite.spot, x, y: y + n * this.geometry.step, layer: HELD + n });
    }
  }

  /** Lets go. The next drawing takes the cards to wherever they belong. */
  release(): void {
    for (const id of this.held) this.sprites.get(id)?.element.classList.remove("sw-held");
    this.held.clear();
  }

  spriteOf(id: CardId | undefined): Sprite | undefined {
    return this.sprites.get(id ?? -1);
  }
}

function setBox({ style }: HTMLElement, { x, y, width, height }: Box): void {
  Object.assign(style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
}
