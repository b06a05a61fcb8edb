/** Lights up cards and places: targets for a held group, a hint, the subject of a refusal. */
import type { Card, CardId, Reply, Target } from "./protocol";
import { groupAt, type Scene } from "./scene";
import type { Table } from "./table";

type Mark =
  | "target"
  | "suit-target"
  | "over"
  | "cursor"
  | "picked"
  | "awaited"
  | "hint"
  | "hint-target"
  | "problem";

export class Highlights {
  private readonly marked = new Map<Mark, Element[]>();
  private ghosts: HTMLElement[] = [];

  constructor(
    private readonly table: Table,
    private readonly scene: () => Scene,
  ) {}

  /** Where a held group may go, and the place that it would go to if let go now. */
  targets(targets: Target[], over?: number): void {
    const ends = (chosen: Target[]) => chosen.map(({ column }) => this.end(column));
    this.mark("target", ends(targets));
    this.mark("suit-target", ends(targets.filter((target) => target.in_suit)));
    this.mark("over", ends(targets.filter(({ column }) => column === over)));
  }

  cards(mark: "cursor" | "picked" | "awaited" | "hint", cards: Card[]): void {
    this.mark(
      mark,
      cards.map(({ id }) => this.table.spriteOf(id)?.element),
    );
  }

  /** Cards that were clicked, while Python has yet to say where they go. */
  awaited(ids: CardId[]): void {
    this.mark(
      "awaited",
      ids.map((id) => this.table.spriteOf(id)?.element),
    );
  }

  /** Points at whatever Python's answer is about. */
  answer({ hint, columns = [] }: Reply): void {
    this.clearAnswer();
    this.mark(
      "problem",
      columns.map((column) => this.end(column)),
    );
    const scene = this.scene();
    if (hint === "deal") {
      this.mark("hint-target", [this.table.spriteOf(scene.stock[0])?.element]);
    } else if (hint) {
      const index = (scene.columns[hint.source]?.length ?? 0) - hint.count;
      const group = groupAt(scene, { column: hint.source, index });
      this.cards("hint", group);
      this.mark("hint-target", [this.end(hint.target)]);
      if (this.table.animated) this.rehearse(group, hint.target);
    }
  }

  clearAnswer(): void {
    for (const mark of ["hint", "hint-target", "problem"] as const) this.mark(mark, []);
    for (const ghost of this.ghosts.splice(0)) ghost.remove();
  }

  /** Slides a see-through copy of `group` to where it should go. */
  private rehearse(group: Card[], column: number): void {
    const { table } = this;
    const height = this.scene().columns[column]?.length ?? 0;
    const to = table.cornerOf({ column, index: height - 1 });
    for (const [n, { id }] of group.entries()) {
      const sprite = table.spriteOf(id);
      if (!sprite?.spot) continue;
      const ghost = sprite.element.cloneNode(true) as HTMLElement;
      ghost.className = "sw-card sw-ghost";
      ghost.style.zIndex = "";
      delete ghost.dataset.card;
      const from = `${sprite.spot.x}px ${sprite.spot.y}px`;
      const end = `${to.x}px ${to.y + (n + Math.min(height, 1)) * table.geometry.step}px`;
      table.element.append(ghost);
      this.ghosts.push(ghost);
      const frames = {
        translate: [from, end, end, end],
        opacity: [0.9, 0.9, 0.9, 0],
        offset: [0, 0.5, 0.8, 1],
        easing: "ease-in-out",
      };
      ghost.animate(frames, 1200).onfinish = () => ghost.remove();
    }
  }

  /** The last card of a column, or the outline of an empty one. */
  private end(column: number): Element | null | undefined {
    const last = this.scene().columns[column]?.at(-1);
    return (
      this.table.spriteOf(last?.id)?.element ?? this.table.piles.columns[column]?.firstElementChild
    );
  }

  private mark(mark: Mark, candidates: (Element | null | undefined)[]): void {
    const elements = candidates.filter((element) => !!element);
    for (const element of this.marked.get(mark) ?? []) {
      if (!elements.includes(element)) element.classList.remove(`sw-${mark}`);
    }
    for (const element of elements) element.classList.toggle(`sw-${mark}`, true);
    this.marked.set(mark, elements);
  }
}
