/** Arranges a board's parts for its width, and fits the table to the window. */

import { Geometry } from "../../table/geometry";
import type { Table } from "../../table/table";
import type { Snapshot } from "../connection/protocol";
import { isAlone, roomFor } from "../host";

/** From this width, panels go beside the table. Below it they are a sheet. */
const WIDE = 820;
const MEDIUM = 560;
/** A phone on its side has no height for a lesson or a sheet, so they go beside the table. */
const LOW = 440;
/** Most lessons have few cards, and a lesson's cell should be in sight with the board. */
const LESSON_ROOM = 400;
const FEW_CARDS = 45;
const LEAST_LESSON_COLUMN = 230;
/** On a board whose layout gives it a height. */
const LEAST_FIXED_COLUMN = 100;
const SHEET_TOP = 40;

export interface Parts {
  /** What fills the screen. It outlasts a board, which a lesson or a language can replace. */
  host: HTMLElement;
  root: HTMLElement;
  table: Table;
  /** Holds the history slider in the toolbar, where there is room. */
  timelineSlot: HTMLElement;
  timeline: HTMLElement;
  messages: HTMLElement;
}

export class Layout {
  private isSmall = false;

  /** `changed` is called after the arrangement or the table's size has. */
  constructor(
    private readonly parts: Parts,
    private readonly changed: () => void,
    private readonly isLeftHanded: () => boolean,
  ) {}

  follow(signal: AbortSignal): void {
    const fit = () => this.fit();
    // In the next frame, because fitting changes the size that is being observed.
    const observer = new ResizeObserver(() => requestAnimationFrame(fit));
    for (const part of [this.parts.host, this.parts.root, this.parts.messages])
      observer.observe(part);
    observer.observe(this.parts.table.element);
    window.addEventListener("resize", fit, { signal });
    signal.addEventListener("abort", () => observer.disconnect());
    fit();
  }

  get isWide(): boolean {
    return this.parts.root.dataset.size === "wide";
  }

  get isFullScreen(): boolean {
    return this.parts.host.matches(":fullscreen");
  }

  /** Fits the table again, for a new lesson or for the game after one. */
  enter({ lesson, columns }: Snapshot): void {
    this.isSmall = !!lesson && (!!lesson.example || columns.flat().length <= FEW_CARDS);
    this.parts.root.classList.toggle("sw-in-lesson", !!lesson);
    this.fit();
  }

  toggleFullScreen(): void {
    void (this.isFullScreen ? document.exitFullscreen() : this.parts.host.requestFullscreen?.());
  }

  fit(): void {
    const { isFullScreen, isSmall } = this;
    const { host, root, table, timeline, timelineSlot, messages } = this.parts;
    const isFixed = !isFullScreen && !["", "auto"].includes(host.style.height);
    const fills = isFullScreen || isFixed || isAlone(host);
    root.classList.toggle("sw-fixed", isFixed);
    root.classList.toggle("sw-fills", fills);
    const width = root.clientWidth;
    if (!width) return;
    const isLow = fills && !isFixed && root.clientHeight < LOW;
    const size = width >= (isLow ? MEDIUM : WIDE) ? "wide" : width >= MEDIUM ? "medium" : "narrow";
    const isRearranged = size !== root.dataset.size;
    if (isRearranged) {
      root.dataset.size = size;
      if (this.isWide) timelineSlot.append(timeline);
      else table.element.after(timeline);
    }
    const areMessagesLast = fills && size === "narrow" && root.matches(".sw-in-lesson");
    root.classList.toggle("sw-messages-last", areMessagesLast);
    const taken = table.element.offsetTop + (this.isWide ? 0 : timeline.offsetHeight);
    const most = isSmall ? LESSON_ROOM : Number.POSITIVE_INFINITY;
    const foot = areMessagesLast || messages.matches(".sw-at-foot") ? messages.offsetHeight : 0;
    const panel = this.isWide
      ? 0
      : (root.querySelector<HTMLElement>(".sw-panel")?.offsetHeight ?? 0);
    // A review is about the cards, so they keep their room, and only the top of its sheet shows.
    const sheet = root.dataset.mode === "review" ? Math.min(panel, SHEET_TOP) : panel;
    const room = fills
      ? root.clientHeight - taken - sheet - foot
      : Math.min(roomFor(root, foot) - taken, most);
    const isTight = isFixed || isLow || (fills && sheet + foot > 0);
    const least = isTight ? LEAST_FIXED_COLUMN : isSmall ? LEAST_LESSON_COLUMN : undefined;
    const geometry = new Geometry(
      table.element.clientWidth,
      room,
      fills,
      least,
      this.isLeftHanded(),
    );
    const isResized = !geometry.equals(table.geometry);
    if (isResized) table.resize(geometry);
    if (isResized || isRearranged) this.changed();
  }
}
