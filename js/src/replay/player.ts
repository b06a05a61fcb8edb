/** The board's table, with controls that step and play through a recording. */

import { clamp, h, iconButton } from "../shell/dom";
import { hostIsDark, reducedMotion, roomFor } from "../shell/host";
import { withCardsNamed } from "../shell/names";
import { Words } from "../shell/words";
import { Geometry } from "../table/geometry";
import { Table } from "../table/table";
import { type Recording, sceneAfter } from "./recording";

const MOVE_MS = 700;
const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-7 7 7 7",
  play: "M7 4.5v15L19 12Z",
  pause: "M8 5v14M16 5v14",
  next: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7",
};

export class Player {
  readonly element = h("div", { class: "sw-board", role: "group", tabindex: "-1" });
  private readonly words: Words;
  private readonly table: Table;
  private readonly slider = h("input", { type: "range", min: "0" });
  private readonly count = h("span", { class: "sw-count", "aria-hidden": "true" });
  private readonly account = h("div", { class: "sw-account", role: "status" });
  private readonly toggle: HTMLButtonElement;
  private readonly last: number;
  private played = 0;
  private timer?: number;

  constructor(private readonly recording: Recording) {
    const { element, slider } = this;
    this.words = new Words(recording.words);
    const { tr } = this.words;
    this.last = recording.frames.length - 1;
    this.table = new Table(this.words);
    this.table.animated = !reducedMotion.matches;
    this.table.element.role = "group";
    element.lang = this.words.language;
    element.ariaLabel = this.table.element.ariaLabel = tr("Spider Solitaire");
    for (const pile of [...this.table.piles.columns, this.table.piles.stock]) pile.tabIndex = -1;
    this.toggle = iconButton("", ICONS.play, () => this.play(this.timer === undefined));
    slider.max = String(this.last);
    slider.ariaLabel = tr("History");
    slider.addEventListener("input", () => this.goTo(slider.valueAsNumber));
    const controls = h(
      "div",
      { class: "sw-controls" },
      iconButton(tr("To the start"), ICONS.first, () => this.goTo(0)),
      iconButton(tr("Previous move"), ICONS.back, () => this.goTo(this.played - 1)),
      this.toggle,
      iconButton(tr("Next move"), ICONS.next, () => this.goTo(this.played + 1)),
      iconButton(tr("To the end"), ICONS.last, () => this.goTo(this.last)),
      slider,
      this.count,
    );
    element.append(controls, this.account, this.table.element);
    element.addEventListener("keydown", (event) => this.key(event));
    // In the next frame, because fitting changes the size that is being observed.
    new ResizeObserver(() => requestAnimationFrame(() => this.fit())).observe(element);
    this.goTo(0);
  }

  play(isOn: boolean): void {
    clearInterval(this.timer);
    this.timer = isOn ? setInterval(() => this.show(this.played + 1), MOVE_MS) : undefined;
    const { tr } = this.words;
    this.toggle.title = this.toggle.ariaLabel = isOn ? tr("Pause") : tr("Play the moves");
    this.toggle.querySelector("path")?.setAttribute("d", isOn ? ICONS.pause : ICONS.play);
    if (isOn) this.show(this.played === this.last ? 0 : this.played + 1);
  }

  private goTo(played: number): void {
    this.play(false);
    this.show(played);
  }

  private show(wanted: number): void {
    const { words, slider, last } = this;
    const played = clamp(wanted, 0, last);
    this.played = played;
    this.table.draw(sceneAfter(this.recording, played));
    slider.value = String(played);
    slider.ariaValueText = words.tr("Move {number} of {total}", { number: played, total: last });
    this.count.textContent = `${played} / ${last}`;
    const account = this.recording.frames[played]?.[3] ?? "";
    this.account.replaceChildren(...withCardsNamed(words, account));
    if (played === last) this.play(false);
  }

  private key(event: KeyboardEvent): void {
    const { played, last } = this;
    const to = { ArrowLeft: played - 1, ArrowRight: played + 1, Home: 0, End: last }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || to === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    this.goTo(to);
  }

  private fit(): void {
    const { element, table } = this;
    if (!element.clientWidth) return;
    element.dataset.theme = hostIsDark() ? "dark" : "light";
    const room = roomFor(element, 0) - table.element.offsetTop;
    const geometry = new Geometry(element.clientWidth, room, false);
    if (!geometry.equals(table.geometry)) table.resize(geometry);
  }
}
