/** The bar at the top: the buttons for every move, the figures, and the menu. */

import type { Snapshot } from "../connection/protocol";
import { h, iconButton } from "../dom";
import type { Words } from "../words";
import { ICONS } from "./icons";
import type { Menu } from "./menu";
import { Meter } from "./meter";

type Tool = "newGame" | "restart" | "undo" | "redo" | "hint";

export class Toolbar {
  readonly element: HTMLElement;
  readonly tools: HTMLElement;
  readonly timelineSlot = h("div", { class: "sw-timeline-slot" });
  private readonly buttons: Record<Tool, HTMLButtonElement>;
  private readonly score = h("b", { "data-score": "" });
  private readonly moves = h("b", { "data-moves": "" });
  private readonly par = h("b");
  private readonly parFigure: HTMLElement;
  private readonly meter: Meter;

  constructor(words: Words, actions: Record<Tool, () => void>, clock: HTMLElement, menu: Menu) {
    const { tr } = words;
    this.buttons = {
      newGame: iconButton(tr("New game"), ICONS["New game"], actions.newGame),
      restart: iconButton(tr("Restart"), ICONS.Restart, actions.restart),
      undo: iconButton(tr("Undo"), ICONS.Undo, actions.undo),
      redo: iconButton(tr("Redo"), ICONS.Redo, actions.redo),
      hint: iconButton(tr("Hint"), ICONS.Hint, actions.hint),
    };
    this.buttons.newGame.classList.add("sw-for-games", "sw-not-narrow", "sw-not-in-review");
    this.buttons.restart.classList.add("sw-not-narrow", "sw-minor", "sw-not-in-review");
    this.buttons.redo.classList.add("sw-minor");
    for (const tool of ["undo", "redo", "hint"] as const)
      this.buttons[tool].classList.add("sw-not-strict");
    this.meter = new Meter(words);
    const figure = (name: string, value: HTMLElement, only = "") =>
      h("span", { class: only }, `${name} `, value);
    // Translators: The number of moves to match in a lesson, as in golf.
    this.parFigure = figure(tr("Par"), this.par);
    this.tools = h("div", { class: "sw-tools" }, ...Object.values(this.buttons));
    this.element = h(
      "div",
      { class: "sw-toolbar" },
      this.tools,
      h("b", { class: "sw-only-strict" }, tr("Strict game")),
      this.timelineSlot,
      h(
        "div",
        { class: "sw-figures" },
        figure(tr("Score"), this.score, "sw-for-games"),
        figure(tr("Moves"), this.moves),
        this.parFigure,
        figure(tr("Time"), clock, "sw-for-games sw-time sw-not-in-review"),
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
    this.buttons.undo.ariaDisabled = String(!busy && played === 0);
    this.buttons.redo.ariaDisabled = String(played === history_length);
  }
}
