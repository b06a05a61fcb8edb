/** Counts the time spent on a game. It stands still while the board is out of sight. */

import type { Snapshot } from "../connection/protocol";
import { h } from "../dom";
import { isAlone } from "../host";
import { duration } from "../names";

const TICK_MS = 250;
/** A longer silence than this means that the machine slept. */
const LONGEST_TICK_MS = 2000;
const TOLERANCE_SECONDS = 1;
/** `spider-widget play` may be stopped at any moment, so it is told the time this often. */
const REPORT_SECONDS = 3;

export class Clock {
  readonly element = h("b", { role: "timer" }, "0:00");
  seconds = 0;
  private round?: number;
  private running = false;

  /** `report` tells Python the time, and so every other view. */
  constructor(
    board: HTMLElement,
    private readonly report: () => void,
    signal: AbortSignal,
  ) {
    let inSight = false;
    let last = performance.now();
    const observer = new IntersectionObserver((entries) => {
      inSight = entries.at(-1)?.isIntersecting ?? false;
    });
    observer.observe(board);
    const timer = setInterval(() => {
      const elapsed = Math.min(performance.now() - last, LONGEST_TICK_MS);
      last = performance.now();
      if (!this.running || !inSight || document.hidden) return;
      const before = Math.floor(this.seconds / REPORT_SECONDS);
      this.set(this.seconds + elapsed / 1000);
      if (isAlone(board) && Math.floor(this.seconds / REPORT_SECONDS) > before) report();
    }, TICK_MS);
    document.addEventListener("visibilitychange", () => this.running && report(), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      observer.disconnect();
    });
  }

  follow({ round, status, dead_end, history_length, play }: Snapshot, connected: boolean): void {
    if (round !== this.round) this.set(play?.seconds ?? 0);
    this.round = round;
    this.running = connected && status === "playing" && !dead_end && history_length > 0;
  }

  /** Of all the views of a game, the one that is furthest on is right. */
  agreeWith(seconds: number): void {
    if (seconds > this.seconds) this.set(seconds);
    else if (this.seconds - seconds > TOLERANCE_SECONDS) this.report();
  }

  private set(seconds: number): void {
    this.seconds = seconds;
    const text = duration(seconds);
    if (text !== this.element.textContent) this.element.textContent = text;
  }
}
