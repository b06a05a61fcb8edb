/** The controls for a replay or a bot: pause, step, speed, and taking over. */

import type { Command, PlaybackAction, PlaybackState } from "../connection/protocol";
import { button, h } from "../dom";
import type { Words } from "../words";

export class PlaybackControls {
  readonly element = h("div", { class: "sw-playback", role: "group", hidden: "" });
  private readonly label = h("span", { class: "sw-deal" });
  private readonly toggle: HTMLButtonElement;
  private readonly speed = h("select");
  private state: PlaybackState | null = null;

  constructor(
    private readonly words: Words,
    private readonly tell: (command: Command) => void,
  ) {
    const { tr } = words;
    this.element.ariaLabel = tr("Playback");
    this.speed.ariaLabel = tr("Speed");
    this.toggle = button(
      tr("Pause"),
      () => this.act(this.state?.paused ? "resume" : "pause"),
      "sw-toggle",
    );
    this.speed.addEventListener("change", () =>
      tell({ type: "playback", action: "speed", speed: Number(this.speed.value) }),
    );
    this.element.append(
      this.label,
      this.toggle,
      button(tr("Step"), () => this.act("step"), "sw-repeats"),
      this.speed,
      button(tr("Take over"), () => this.act("stop")),
    );
  }

  /** Holds the cards still for a player who reaches for them. */
  pause(): void {
    if (this.state && !this.state.paused) this.act("pause");
  }

  show(state: PlaybackState | null): void {
    const before = this.state;
    this.state = state;
    this.element.hidden = !state;
    if (!state) return;
    const { tr, trPlural } = this.words;
    this.label.textContent =
      state.moves_left === null
        ? tr("Bot")
        : trPlural("{count} to go", "{count} to go", { count: state.moves_left });
    this.toggle.textContent = state.paused ? tr("Resume") : tr("Pause");
    // Only when it differs, or each move would disturb a list that the player has open.
    if (state.speed === before?.speed) return;
    this.speed.replaceChildren(
      ...state.speeds.map((n) => h("option", { value: String(n) }, `${n}×`)),
    );
    this.speed.value = String(state.speed);
  }

  private act(action: PlaybackAction): void {
    this.tell({ type: "playback", action });
  }
}
