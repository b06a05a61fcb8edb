/** The bars above and below the table: buttons, figures, the message line and the history. */

import type { Snapshot } from "../connection/protocol";
import { h, iconButton } from "../dom";
import { countOf, withCardsNamed } from "../words";

const ICONS = {
  "New game": "M12 5v14M5 12h14",
  Restart: "M5 5v5h5M5.5 10A7.2 7.2 0 1 1 5.5 15",
  Undo: "M9 5L4 10l5 5M4 10h10.5a4.5 4.5 0 0 1 0 9H11",
  Redo: "M15 5l5 5-5 5M20 10H9.5a4.5 4.5 0 0 0 0 9H13",
  Hint: "M10 20.5h4M9.5 17c0-3-3.5-3.5-3.5-7.5a6 6 0 0 1 12 0c0 4-3.5 4.5-3.5 7.5Z",
  Assistance: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.3 15.3L20.5 20.5",
  Coach: "M2.5 9.5L12 5l9.5 4.5L12 14ZM6.5 12v4.5c3 2.5 8 2.5 11 0V12M21.5 9.5V15",
  "Show Python": "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
  "Four colours": "M12 3l7 9-7 9-7-9ZM12 3v18M5 12h14",
  "Rules and keys": "M8.5 9a3.5 3.5 0 1 1 5.5 2.9c-1.3.9-2 1.4-2 3.1M12 19v.1",
  "Full screen": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
};

export type ButtonName = keyof typeof ICONS;

export class Controls {
  readonly top: HTMLElement;
  readonly bottom: HTMLElement;
  readonly buttons: Record<ButtonName, HTMLButtonElement>;
  private readonly score = h("b", { "data-score": "" });
  private readonly moves = h("b", { "data-moves": "" });
  private readonly par = h("b");
  private readonly deal = h("span", { class: "sw-deal sw-for-games" });
  private readonly mark = h("span", { class: "sw-mark" });
  private readonly status = h("div", { class: "sw-status", role: "status" });
  private readonly history = h("input", {
    type: "range",
    class: "sw-history",
    min: "0",
    "aria-label": "History",
  });

  constructor(
    actions: Record<ButtonName, () => void>,
    seek: (to: number) => void,
    clock: HTMLElement,
    playback: HTMLElement,
  ) {
    const tool = (name: ButtonName) => [name, iconButton(name, ICONS[name], actions[name])];
    this.buttons = Object.fromEntries((Object.keys(ICONS) as ButtonName[]).map(tool));
    this.buttons["Full screen"].hidden = !document.fullscreenEnabled;
    const tools = Object.values(this.buttons);
    for (const name of ["New game", "Assistance", "Coach"] as const)
      this.buttons[name].classList.add("sw-for-games");
    const figure = (name: string, value: HTMLElement, only = "") =>
      h("span", { class: only }, `${name} `, value);
    this.top = h(
      "div",
      { class: "sw-top" },
      h("div", { class: "sw-tools" }, ...tools.slice(0, 6)),
      h(
        "div",
        { class: "sw-figures" },
        figure("Score", this.score, "sw-for-games"),
        figure("Moves", this.moves),
        figure("Par", this.par, "sw-for-lessons"),
        figure("Time", clock, "sw-for-games"),
      ),
      h("div", { class: "sw-tools sw-extras" }, ...tools.slice(6)),
    );
    this.bottom = h(
      "div",
      { class: "sw-bottom" },
      this.status,
      playback,
      h(
        "div",
        { class: "sw-timeline" },
        this.deal,
        h("span", { class: "sw-track" }, this.history, this.mark),
      ),
    );
    this.history.addEventListener("input", () => seek(this.history.valueAsNumber));
  }

  /** While `busy`, the snapshot is behind the player, so nothing is greyed or moved by it. */
  show(snapshot: Snapshot, busy: boolean): void {
    const { score, move_count: played, history_length: length, suits, seed } = snapshot;
    this.score.textContent = String(score);
    this.moves.textContent = String(played);
    this.par.textContent = String(snapshot.lesson?.par ?? "");
    this.deal.textContent = this.deal.title =
      countOf(suits, "suit") + (seed === null ? "" : `, seed ${seed}`);
    // Not `disabled`: that would drop the focus, and hand the next key to the notebook.
    this.buttons.Undo.ariaDisabled = String(!busy && played === 0);
    this.buttons.Redo.ariaDisabled = String(played === length);
    if (busy) return;
    this.history.max = String(length);
    this.history.value = String(played);
    const { mark } = snapshot.solver;
    this.mark.hidden = mark === null;
    this.mark.style.setProperty("--sw-share", String((mark ?? 0) / (length || 1)));
    const marked = mark === null ? "" : `. The last win found is from move ${mark}`;
    this.history.setAttribute("aria-valuetext", `Move ${played} of ${length}${marked}`);
  }

  say(message: string, tone: "plain" | "problem" | "hint" = "plain"): void {
    this.status.dataset.tone = tone;
    if (message === this.status.textContent && tone === "plain") return;
    this.status.title = message;
    this.status.replaceChildren(h("span", {}, ...withCardsNamed(message)));
  }
}
