/** The controls for a replay or a bot: pause, step, speed, and taking over. */

import type { Command, PlaybackAction, PlaybackState } from "../connection/protocol";
import { button, h } from "../dom";

export class PlaybackControls {
  readonly element = h("div", {
    class: "sw-playback",
    role: "group",
    "aria-label": "Playback",
    hidden: "",
  });
  private readonly label = h("span", { class: "sw-deal" });
  private readonly toggle: HTMLButtonElement;
  private readonly speed = h("select", { "aria-label": "Speed" });
  private state: PlaybackState | null = null;

  constructor(private readonly tell: (command: Command) => void) {
    this.toggle = button(
      "Pause",
      () => this.act(this.state?.paused ? "resume" : "pause"),
      "sw-toggle",
    );
    this.speed.addEventListener("change", () =>
      tell({ type: "playback", action: "speed", speed: Number(this.speed.value) }),
    );
    this.element.append(
      this.label,
      this.toggle,
      button("Step", () => this.act("step")),
      this.speed,
      button("Take over", () => this.act("stop")),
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
    this.label.textContent = state.moves_left === null ? "Bot" : `${state.moves_left} to go`;
    this.toggle.textContent = state.paused ? "Resume" : "Pause";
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
