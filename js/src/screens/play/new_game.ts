/** The dialog that chooses a new game. */

import type { Snapshot } from "../../shell/connection/protocol";
import type { Context } from "../../shell/context";
import { button, h, uniqueName } from "../../shell/dom";
import type { Dialogs } from "../../shell/panels/dialogs";
import { isStrictAndGoing, warning } from "./strict";

interface Choice {
  suits: number;
  seed: string;
  winnable?: boolean;
}

export class NewGame {
  private winnable = false;

  constructor(
    private readonly dialogs: Dialogs,
    private readonly context: Context,
  ) {}

  /** `refused` is a choice that Python turned down, and `complaint` says why. */
  open(snapshot: Snapshot, refused?: Choice, complaint = ""): void {
    const { dialogs } = this;
    const { suits, solver } = snapshot;
    const { tr, trAs } = this.context.words;
    const levels = [
      [1, tr("One suit"), trAs("level", "beginner")],
      [2, tr("Two suits"), trAs("level", "intermediate")],
      [4, tr("Four suits"), trAs("level", "expert")],
    ] as const;
    const choice = refused ?? { suits, seed: "", winnable: this.winnable };
    const name = uniqueName();
    const modes = levels.map(([count, title, level]) => {
      const radio = h("input", { type: "radio", name, value: String(count) });
      radio.checked = count === choice.suits;
      return {
        radio,
        label: h("label", { class: "sw-mode" }, radio, h("b", {}, title), h("small", {}, level)),
      };
    });
    const chosen = () => modes.find(({ radio }) => radio.checked)?.radio;
    const seed = h("input", {
      type: "text",
      inputmode: "numeric",
      autocomplete: "off",
      placeholder: trAs("seed", "any"),
      value: choice.seed,
    });
    const winnable = h("input", { type: "checkbox" });
    winnable.checked = seed.disabled = !!choice.winnable && !solver.missing;
    winnable.disabled = !!solver.missing;
    winnable.addEventListener("change", () => {
      seed.disabled = winnable.checked;
    });
    const promise = h("small", {}, solver.missing ?? tr("a deal that the solver has won"));
    const tick = h(
      "label",
      { class: "sw-tick" },
      winnable,
      h("span", {}, tr("Winnable only")),
      promise,
    );
    const strict = h("input", { type: "checkbox" });
    strict.checked = this.context.model.get("strict");
    const strictTick = h(
      "label",
      { class: "sw-tick" },
      strict,
      h("span", {}, tr("Strict game")),
      h("small", {}, tr("no undo and no help, with a record of its own")),
    );
    const cost = isStrictAndGoing(snapshot) ? [warning(this.context.words)] : [];
    const problem = h("p", { class: "sw-warning", role: "alert" }, complaint);
    const submit = (daily = false) => {
      dialogs.close();
      this.winnable = winnable.checked;
      if (strict.checked !== this.context.model.get("strict")) this.context.toggle("strict");
      const suits = Number(chosen()?.value);
      if (this.winnable && !daily) this.context.ask({ type: "deal_winnable", suits });
      else {
        const asked = { suits, seed: seed.value };
        this.context.ask({ type: "new_game", ...asked, daily }, ({ error, message }) => {
          if (error) this.open(snapshot, asked, message);
        });
      }
    };
    const panel = dialogs.open(tr("Choose a game"), [
      h(
        "div",
        { class: "sw-modes", role: "radiogroup", "aria-label": tr("Suits") },
        ...modes.map(({ label }) => label),
      ),
      ...(solver.offered ? [tick] : []),
      strictTick,
      h("label", { class: "sw-seed" }, tr("Seed"), seed),
      ...cost,
      problem,
      dialogs.choices(
        tr("Cancel"),
        button(tr("Deal of the day"), () => submit(true)),
        button(tr("Start game"), () => submit(), "sw-primary"),
      ),
    ]);
    // Not a form: sandboxed outputs may not submit one.
    panel.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
      event.preventDefault();
      event.stopPropagation();
      submit();
    });
    (complaint ? seed : chosen())?.focus({ preventScroll: true });
  }
}
