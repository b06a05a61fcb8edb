/** Play by keyboard: a cursor that walks the columns, picks a group up and puts it down. */

import { COLUMNS } from "../../table/geometry";
import type { Highlights } from "../../table/highlights";
import type { Table } from "../../table/table";
import type { Link } from "../connection/link";
import type { Card } from "../connection/protocol";
import { carry, headsGroup } from "../connection/scene";
import { clamp } from "../dom";
import { groupName } from "../names";
import type { Words } from "../words";

interface Choice {
  column: number;
  /** The first card, if the player chose one. Otherwise it is whichever group fits. */
  index?: number;
}

export class Cursor {
  private at: Choice = { column: 0 };
  private picked?: Choice;

  constructor(
    private readonly words: Words,
    private readonly table: Table,
    private readonly link: Link,
    private readonly highlights: Highlights,
    private readonly say: (text: string) => void,
  ) {
    for (const [column, pile] of table.piles.columns.entries()) {
      pile.addEventListener("focus", () => this.arrive(column));
    }
  }

  /** Acts on a key, and returns whether it was one of ours. */
  key(key: string, target: Element): boolean {
    const presses = key === "Enter" || key === " ";
    if (target.matches(presses ? "button, select" : "select")) return false;
    if (/^\d$/.test(key)) {
      this.focus(Number(key));
      this.act();
      return true;
    }
    const { column } = this.at;
    const action = {
      ArrowLeft: () => this.focus((column + COLUMNS - 1) % COLUMNS),
      ArrowRight: () => this.focus((column + 1) % COLUMNS),
      Home: () => this.focus(0),
      End: () => this.focus(COLUMNS - 1),
      ArrowUp: () => this.reach(-1),
      ArrowDown: () => this.reach(1),
      Enter: () => this.act(),
      " ": () => this.act(),
    }[key];
    if (!action || target.closest("input, .sw-panel")) return false;
    action();
    return true;
  }

  focus(column = this.at.column): void {
    this.arrive(column);
    this.table.piles.columns[column]?.focus({ preventScroll: true });
  }

  /** Puts back whatever is picked up. Returns whether anything was. */
  cancel(): boolean {
    const { picked } = this;
    this.picked = undefined;
    this.at = { column: this.at.column };
    if (picked) this.highlights.targets([]);
    this.refresh();
    return !!picked;
  }

  refresh(): void {
    const { picked, highlights } = this;
    highlights.cards("cursor", picked ? [] : this.cards(this.at));
    highlights.cards("picked", picked ? this.cards(picked) : []);
    if (picked) highlights.targets(this.targets(picked), this.at.column);
  }

  private arrive(column: number): void {
    if (column !== this.at.column) this.at = { column };
    for (const [n, pile] of this.table.piles.columns.entries())
      pile.tabIndex = n === column ? 0 : -1;
    this.refresh();
  }

  private cards({ column, index }: Choice): Card[] {
    const cards = this.link.scene.columns[column] ?? [];
    return cards.slice(index ?? cards.findIndex(headsGroup));
  }

  private targets(choice: Choice) {
    if (!this.link.scene.settled) return [];
    const heads = this.cards(choice).slice(0, choice.index === undefined ? undefined : 1);
    return heads.flatMap((card) => card.targets ?? []);
  }

  /** A sentence for the group, and one for each part of it that can go where the whole cannot. */
  private ways(choice: Choice): string[] {
    const { words } = this;
    const { tr, trAs } = words;
    const cards = this.cards(choice);
    const open = this.targets(choice);
    const named = new Set<number>();
    return cards.flatMap(({ targets }, n) => {
      const own = (targets ?? []).filter((each) => open.includes(each) && !named.has(each.column));
      const numbers = own.map(({ column }) => column).sort();
      for (const column of numbers) named.add(column);
      const columns = numbers.join(trAs("list", "{first} or {second}", { first: "", second: "" }));
      if (!columns) return [];
      if (!n) return tr("It can go to column {columns}.", { columns });
      const part = groupName(words, cards.slice(n));
      return tr("On its own, {cards} can go to column {columns}.", { cards: part, columns });
    });
  }

  /** Takes in more cards or fewer. */
  private reach(by: number): void {
    const choice = this.picked ?? this.at;
    const cards = this.link.scene.columns[choice.column] ?? [];
    const firstUp = cards.findIndex((card) => card.face);
    if (firstUp < 0) return;
    // As by pointer, one can reach for a face-down card, and be told why it will not come.
    const furthest = Math.max(0, firstUp - 1);
    choice.index = clamp(cards.length - this.cards(choice).length + by, furthest, cards.length - 1);
    this.say(this.words.tr("Chose {cards}.", { cards: groupName(this.words, this.cards(choice)) }));
    this.refresh();
  }

  private act(): void {
    const { picked, at, link, words } = this;
    const { tr, sentences } = words;
    const cards = this.cards(at);
    if (!picked) link.click(at.column, cards[0]?.id);
    if (link.isDisabled) return;
    if (picked) {
      const target = at.column === picked.column ? undefined : at.column;
      this.cancel();
      link.request(carry(link.scene, picked.column, picked.index, target));
    } else if (cards.length || !link.scene.settled) {
      this.picked = { ...at };
      this.say(
        sentences(tr("Picked up {cards}.", { cards: groupName(words, cards) }), ...this.ways(at)),
      );
      this.refresh();
    } else {
      this.say(tr("Column {column} is empty.", { column: at.column }));
    }
  }
}
