/** A tile for a pupil or a wrong move, with a small picture of its table. */

import { h } from "../shell/dom";

export interface Tile {
  pupil: string | null;
  lesson: string | null;
  name: string;
  title: string;
  words: string;
  trouble: string;
  /** For each column: how many cards lie face down, and the face-up ones, as in "9♠ 8♥". */
  columns: [number, string][];
  /** The source, the target and the count of a move to point out. */
  move: [number, number, number] | null;
}

const TABLE_HEIGHT = 104;
const DOWN_STEP = 2;
const UP_STEP = 12;

function picture({ columns, move }: Tile): HTMLElement {
  const piles = columns.map(([down, text], column) => {
    const cards = text ? text.split(" ") : [];
    const room = TABLE_HEIGHT - UP_STEP - down * DOWN_STEP;
    const step = Math.min(UP_STEP, room / Math.max(1, cards.length - 1));
    const faces = cards.map((card, row) => {
      const face = h("span", { class: /[♥♦]/.test(card) ? "sw-red" : "" }, card);
      face.style.top = `${down * DOWN_STEP + row * step}px`;
      face.classList.toggle("sw-moved", column === move?.[0] && row >= cards.length - move[2]);
      return face;
    });
    const backs = h("i", { style: `height: ${down * DOWN_STEP}px` });
    return h("span", { class: column === move?.[1] ? "sw-target" : "" }, backs, ...faces);
  });
  const style = `height: ${TABLE_HEIGHT}px`;
  return h("span", { class: "sw-small-table", "aria-hidden": "true", style }, ...piles);
}

/** Draws again only what has changed, and keeps the focus where it is. */
export class Tiles {
  readonly element = h("div", { class: "sw-class-tiles" });
  private drawn = new Map<string, { text: string; button: HTMLButtonElement }>();

  constructor(private readonly choose: (pupil: string | null, lesson: string | null) => void) {}

  show(tiles: Tile[]): void {
    const [before, focused] = [this.drawn, this.element.querySelector<HTMLElement>(":focus")];
    this.drawn = new Map();
    for (const tile of tiles) {
      const [key, text] = [tile.pupil ?? tile.lesson ?? "", JSON.stringify(tile)];
      const button = before.get(key)?.button ?? h("button", { type: "button" });
      if (before.get(key)?.text !== text) this.draw(button, tile);
      this.drawn.set(key, { text, button });
    }
    const buttons = [...this.drawn.values()].map(({ button }) => button);
    const { children } = this.element;
    if (buttons.length !== children.length || buttons.some((each, n) => each !== children[n])) {
      this.element.replaceChildren(...buttons);
      focused?.focus({ preventScroll: true });
    }
  }

  private draw(button: HTMLButtonElement, tile: Tile): void {
    // A pupil is followed from lesson to lesson.
    button.onclick = () => this.choose(tile.pupil, tile.pupil === null ? tile.lesson : null);
    button.classList.toggle("sw-stuck", !!tile.trouble);
    button.title = [tile.name, tile.title].filter(Boolean).join(": ");
    button.replaceChildren(
      h("b", {}, tile.name),
      h("span", {}, tile.title),
      picture(tile),
      h("small", {}, tile.words),
      h("strong", {}, tile.trouble),
    );
  }
}
