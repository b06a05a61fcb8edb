/** Keeps a board's theme, switches and size in step with its options and its host. */

import type { Model, Switch } from "./connection/protocol";
import { hostIsDark, reducedMotion, roomFor, watchAppearance } from "./host";
import { Geometry } from "./table/geometry";
import type { Table } from "./table/table";

/** A lesson has few cards, and its cell should be in sight with the board. */
const LESSON_ROOM = 440;
const LEAST_LESSON_COLUMN = 250;

export interface Frame {
  root: HTMLElement;
  table: Table;
  /** Everything above and below the table. */
  bars: HTMLElement[];
  switches: Record<Switch, HTMLElement>;
  fullScreen: HTMLElement;
}

export class Appearance {
  private inLesson = false;

  /** `changed` is called after an option or the table's size has. */
  constructor(
    private readonly model: Model,
    private readonly frame: Frame,
    private readonly changed: () => void,
  ) {}

  follow(signal: AbortSignal): void {
    const applyStyle = () => this.applyStyle();
    const fit = () => this.fit();
    const options = ["theme", "animate", ...Object.keys(this.frame.switches)];
    for (const option of options) this.model.on(`change:${option}`, applyStyle);
    watchAppearance(applyStyle, signal);
    // In the next frame, because fitting changes the size that is being observed.
    const observer = new ResizeObserver(() => requestAnimationFrame(fit));
    observer.observe(this.frame.root);
    window.addEventListener("resize", fit, { signal });
    signal.addEventListener("abort", () => {
      for (const option of options) this.model.off(`change:${option}`, applyStyle);
      observer.disconnect();
    });
    applyStyle();
    fit();
  }

  /** Fits the table again, for a new lesson or for the game after one. */
  enter(lesson: boolean): void {
    this.inLesson = lesson;
    this.frame.root.classList.toggle("sw-in-lesson", lesson);
    this.fit();
  }

  toggleFullScreen(): void {
    void (this.isFullScreen ? document.exitFullscreen() : this.frame.root.requestFullscreen?.());
  }

  private get isFullScreen(): boolean {
    return this.frame.root.matches(":fullscreen");
  }

  private applyStyle(): void {
    const { model } = this;
    const { root, table, switches } = this.frame;
    const theme = model.get("theme");
    table.animated = model.get("animate") && !reducedMotion.matches;
    root.dataset.theme = theme === "dark" || (theme !== "light" && hostIsDark()) ? "dark" : "light";
    root.classList.toggle("sw-four-colours", model.get("four_color") === true);
    root.classList.toggle("sw-animated", table.animated);
    for (const [option, button] of Object.entries(switches)) {
      button.ariaPressed = String(model.get(option as Switch) === true);
    }
    this.changed();
  }

  private fit(): void {
    const { isFullScreen, inLesson } = this;
    const { root, table, bars, fullScreen } = this.frame;
    const width = root.clientWidth;
    if (!width) return;
    const taken = bars.reduce((sum, bar) => sum + bar.offsetHeight, 0);
    const most = inLesson ? LESSON_ROOM : Number.POSITIVE_INFINITY;
    const room = isFullScreen ? root.clientHeight - taken : Math.min(roomFor(root) - taken, most);
    const least = inLesson ? LEAST_LESSON_COLUMN : undefined;
    const geometry = new Geometry(width, room, isFullScreen, least);
    fullScreen.ariaPressed = String(isFullScreen);
    if (geometry.equals(table.geometry)) return;
    table.resize(geometry);
    this.changed();
  }
}
