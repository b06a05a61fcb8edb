/** The bar at the top: the buttons for every move, the figures, and the menu. */

import { Meter } from "../analysis/meter";
import type { Snapshot } from "../connection/protocol";
import { h, iconButton } from "../dom";
import { ICONS } from "./icons";
import type { Menu } from "./menu";

const TOOLS = ["New game", "Restart", "Undo", "Redo", "Hint"] as const;

type Tool = (typeof TOOLS)[number];

export class Toolbar {
  readonly element: HTMLElement;
  readonly tools: HTMLElement;
  readonly timelineSlot = h("div", { class: "sw-timeline-slot" });
  private readonly buttons: Record<Tool, HTMLButtonElement>;
  private readonly score = h("b", { "data-score": "" });
  private readonly moves = h("b", { "data-moves": "" });
  private readonly par = h("b");
  private readonly parFigure = h("span", {}, "Par ", this.par);
  private readonly meter = new Meter();

  constructor(actions: Record<Tool, () => void>, clock: HTMLElement, menu: Menu) {
    const tool = (name: Tool) => [name, iconButton(name, ICONS[name], actions[name])];
    this.buttons = Object.fromEntries(TOOLS.map(tool));
    this.buttons["New game"].classList.add("sw-for-games", "sw-not-narrow");
    this.buttons.Restart.classList.add("sw-not-narrow");
    const figure = (name: string, value: HTMLElement, only = "") =>
      h("span", { class: only }, `${name} `, value);
    this.tools = h("div", { class: "sw-tools" }, ...Object.values(this.buttons));
    this.element = h(
      "div",
      { class: "sw-toolbar" },
      this.tools,
      this.timelineSlot,
      h(
        "div",
        { class: "sw-figures" },
        figure("Score", this.score, "sw-for-games"),
        figure("Moves", this.moves),
        this.parFigure,
        figure("Time", clock, "sw-for-games sw-time"),
        this.meter.element,
      ),
      menu.element,
    );
  }

  /** While `busy`, the snapshot is behind the player, so Undo is not greyed by it. */
  show(
    { score, move_count: played, history_length, lesson, meter }: Snapshot,
    busy: boolean,
  ): void {
    this.score.textContent = String(score);
    this.moves.textContent = String(played);
    this.par.textContent = String(lesson?.par ?? "");
    this.parFigure.hidden = !lesson?.par;
    this.meter.show(meter);
    // Not `disabled`: that would drop the focus, and hand the next key to the notebook.
    this.buttons.Undo.ariaDisabled = String(!busy && played === 0);
    this.buttons.Redo.ariaDisabled = String(played === history_length);
  }
}
