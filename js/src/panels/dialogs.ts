/** Panels that open over the board: a new game, a restart, and the rules and keys. */

import type { Snapshot } from "../connection/protocol";
import { button, h, uniqueName } from "../dom";
import { KEY_LIST } from "../input/keys";
import { recordIn } from "../words";

const HOW_TO_MOVE = "Drag cards, or click one to send it to its best place.";

const MODES = [
  [1, "One suit", "beginner"],
  [2, "Two suits", "intermediate"],
  [4, "Four suits", "expert"],
] as const;

export interface Choice {
  suits: number;
  seed: string;
  winnable: boolean;
}

export class Dialogs {
  readonly element = h("div", { class: "sw-backdrop", hidden: "" });

  /** `behind` is what a dialog shuts off, and `onClose` gives the focus back. */
  constructor(
    private readonly behind: HTMLElement[],
    private readonly onClose: () => void,
  ) {
    this.element.addEventListener("click", ({ target }) => {
      if (target === this.element) this.close();
    });
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  /** `choice` fills the form in. With a `complaint`, it is one that Python refused. */
  newGame(
    choice: Choice & { complaint?: string },
    { record, solver }: Snapshot,
    abandons: boolean,
    start: (choice: Choice) => void,
  ): void {
    const name = uniqueName();
    const modes = MODES.map(([count, title, level]) => {
      const radio = h("input", { type: "radio", name, value: String(count) });
      radio.checked = count === choice.suits;
      return {
        radio,
        label: h(
          "label",
          { class: "sw-mode" },
          radio,
          h("b", {}, title),
          h("small", {}, recordIn(record, count) ?? level),
        ),
      };
    });
    const chosen = () => modes.find(({ radio }) => radio.checked)?.radio;
    const seed = h("input", {
      type: "text",
      inputmode: "numeric",
      autocomplete: "off",
      placeholder: "any",
      value: choice.seed,
    });
    const winnable = h("input", { type: "checkbox" });
    winnable.checked = seed.disabled = choice.winnable && !solver.missing;
    winnable.disabled = !!solver.missing;
    winnable.addEventListener("change", () => {
      seed.disabled = winnable.checked;
    });
    const promise = h("small", {}, solver.missing ?? "a deal that the solver has won");
    const problem = h(
      "p",
      { class: "sw-warning", role: "alert" },
      choice.complaint ?? (abandons ? "This abandons the game in progress." : ""),
    );
    const submit = () => {
      this.close();
      start({ suits: Number(chosen()?.value), seed: seed.value, winnable: winnable.checked });
    };
    const panel = this.open("Choose a game", [
      h(
        "div",
        { class: "sw-modes", role: "radiogroup", "aria-label": "Suits" },
        ...modes.map(({ label }) => label),
      ),
      h("label", { class: "sw-tick" }, winnable, h("span", {}, "Winnable only"), promise),
      h("label", { class: "sw-seed" }, "Seed", seed),
      problem,
      this.choices("Cancel", button("Start game", submit, "sw-primary")),
    ]);
    // Not a form: sandboxed outputs may not submit one.
    panel.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
      event.preventDefault();
      event.stopPropagation();
      submit();
    });
    (choice.complaint ? seed : chosen())?.focus({ preventScroll: true });
  }

  restart(restart: () => void): void {
    const confirm = () => {
      this.close();
      restart();
    };
    const panel = this.open("Start these cards over?", [
      h("p", {}, "This abandons the game in progress. You get the very same cards again."),
      this.choices("Cancel", button("Start over", confirm, "sw-primary")),
    ]);
    panel.querySelector("button")?.focus({ preventScroll: true });
  }

  help(rules: string[]): void {
    const keys = KEY_LIST.flatMap(([key, meaning]) => [h("dt", {}, key), h("dd", {}, meaning)]);
    const text = h(
      "div",
      { class: "sw-help", tabindex: "0" },
      h("ul", {}, ...[...rules, HOW_TO_MOVE].map((rule) => h("li", {}, rule))),
      h("dl", {}, ...keys),
    );
    this.open("How to play", [text, this.choices("Close")], true);
    text.focus({ preventScroll: true });
  }

  /** Keeps Tab inside the dialog. Outside it, the next keys would go to the notebook. */
  tab(event: KeyboardEvent): void {
    const stops = [
      ...this.element.querySelectorAll<HTMLElement>(
        "button, :checked, input:enabled:not([type=radio]), [tabindex]",
      ),
    ];
    const at = stops.indexOf(event.target as HTMLElement);
    stops.at((event.shiftKey ? Math.max(at, 0) - 1 : at + 1) % stops.length)?.focus();
    event.preventDefault();
  }

  close(): boolean {
    if (!this.isOpen) return false;
    for (const element of this.behind) element.inert = false;
    this.onClose();
    this.element.hidden = true;
    this.element.replaceChildren();
    return true;
  }

  choices(dismiss: string, ...others: HTMLElement[]): HTMLElement {
    return h(
      "div",
      { class: "sw-choices" },
      button(dismiss, () => this.close()),
      ...others,
    );
  }

  open(title: string, content: HTMLElement[], wide = false): HTMLElement {
    const attributes = {
      class: wide ? "sw-dialog sw-wide" : "sw-dialog",
      role: "dialog",
      "aria-modal": "true",
      "aria-label": title,
    };
    const panel = h("div", attributes, h("strong", {}, title), ...content);
    this.element.replaceChildren(panel);
    this.element.hidden = false;
    for (const element of this.behind) element.inert = true;
    return panel;
  }
}
