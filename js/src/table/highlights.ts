/** Lights up cards and places: targets for a held group, a hint, the subject of a refusal. */
import type { Card, CardId, ColumnMove, Reply, Target } from "../shell/connection/protocol";
import { groupAt, type Scene } from "../shell/connection/scene";
import { cardPaths, pastCardPaths } from "./card_paths";
import type { Table } from "./table";

const PREVIEW_STEP_MS = 600;
const COMPOUND_STEP_MS = 240;
const LONGEST_COMPOUND_MS = 3000;
/** The lowest layer of see-through cards. */
const GHOSTS = 600;
const LEAST_CARD_STEP = 10;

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

  /** Points at whatever Python's answer is about. The last answer stays while its words do. */
  answer({ message, hint, plan = [], steps, revision, columns = [] }: Reply): void {
    if (!message && !steps) return;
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
      if (this.table.animated) this.preview(plan);
    }
    if (steps && revision === scene.snapshot.revision && this.table.animated) this.playSteps(steps);
  }

  clearAnswer(): void {
    for (const mark of ["hint", "hint-target", "problem"] as const) this.mark(mark, []);
    for (const ghost of this.ghosts.splice(0)) ghost.remove();
  }

  /** Slides see-through copies of the cards through `steps`. */
  private preview(steps: ColumnMove[]): void {
    const { table } = this;
    for (const [id, stops] of cardPaths(table.geometry, this.scene().columns, steps)) {
      const ghost = table.spriteOf(id)?.element.cloneNode(true) as HTMLElement | undefined;
      if (!ghost) continue;
      ghost.className = "sw-card sw-ghost";
      delete ghost.dataset.card;
      table.element.append(ghost);
      this.ghosts.push(ghost);
      // Lower on the table is higher in its pile. The last stop is held, and then fades.
      const frames = [...stops, ...stops.slice(-1)].map(({ x, y }, n) => ({
        translate: `${x}px ${y}px`,
        zIndex: GHOSTS + Math.round(y / LEAST_CARD_STEP),
        opacity: n < stops.length ? 0.9 : 0,
        easing: n < stops.length - 1 ? "ease-in-out" : "cubic-bezier(1,0,1,1)",
      }));
      ghost.animate(frames, PREVIEW_STEP_MS * stops.length).onfinish = () => ghost.remove();
    }
  }

  /** Takes the cards themselves through a compound move, which Python played as one change. */
  private playSteps(steps: ColumnMove[]): void {
    const { table } = this;
    const pace = Math.min(COMPOUND_STEP_MS, LONGEST_COMPOUND_MS / steps.length);
    for (const [id, stops] of pastCardPaths(table.geometry, this.scene().columns, steps)) {
      table.spriteOf(id)?.followPath(stops, pace);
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
