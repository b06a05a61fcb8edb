/** The board's table, with controls that step and play through a recording. */

import { button, clamp, h, iconButton } from "../shell/dom";
import { hostIsDark, reducedMotion, roomFor } from "../shell/host";
import { withCardsNamed } from "../shell/names";
import { Words } from "../shell/words";
import { Geometry } from "../table/geometry";
import { Marks } from "../table/marks";
import { Table } from "../table/table";
import { type Frame, latest, type Recording, sceneAt } from "./recording";

const MOVE_MS = 700;
const NOTE_ROOM = 76;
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
  private readonly marks: Marks;
  private readonly note = h("div", { class: "sw-note", dir: "auto", "aria-live": "polite" });
  private readonly ways = h("div", { class: "sw-choices sw-ways" });
  private readonly buttons: Record<"next" | "follow" | "back", HTMLButtonElement>;
  /** The game's, or those of a side line. */
  private frames: Frame[];
  /** The move after which that side line leaves the game. */
  private leftAt?: number;
  private drawings = 0;
  private played = 0;
  private timer?: number;

  constructor(private readonly recording: Recording) {
    const { element, slider } = this;
    this.words = new Words(recording.words);
    const { tr } = this.words;
    this.frames = recording.frames;
    this.table = new Table(this.words);
    this.marks = new Marks(this.words, this.table);
    this.table.animated = !reducedMotion.matches;
    this.table.element.role = "group";
    element.lang = this.words.language;
    element.ariaLabel = this.table.element.ariaLabel = tr("Spider Solitaire");
    for (const pile of [...this.table.piles.columns, this.table.piles.stock]) pile.tabIndex = -1;
    this.toggle = iconButton("", ICONS.play, () => this.play(this.timer === undefined));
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
    this.buttons = {
      next: button(tr("Next note"), () => this.goTo(this.nextNote ?? 0), "sw-primary"),
      follow: button(tr("Follow the side line"), () => this.branch(this.played, 0)),
      back: button(tr("Back to the game"), () => this.branch(undefined, this.leftAt ?? 0)),
    };
    this.ways.append(...Object.values(this.buttons));
    this.note.hidden = this.ways.hidden = !Object.keys(recording.notes).length;
    if (recording.title) element.append(h("h2", { dir: "auto" }, recording.title));
    element.append(controls, this.account, this.ways, this.table.element, this.note);
    element.addEventListener("keydown", (event) => this.key(event));
    // In the next frame, because fitting changes the size that is being observed.
    new ResizeObserver(() => requestAnimationFrame(() => this.fit())).observe(element);
    this.goTo(0);
  }

  private get last(): number {
    return this.frames.length - 1;
  }

  /** After the last comes the first. */
  private get nextNote(): number | undefined {
    const numbers = Object.keys(this.recording.notes).map(Number);
    return numbers.find((number) => number > this.played) ?? numbers[0];
  }

  private branch(leftAt: number | undefined, to: number): void {
    const { notes, frames } = this.recording;
    this.leftAt = leftAt;
    this.frames = notes[leftAt ?? -1]?.line ?? frames;
    this.goTo(to);
    this.buttons[leftAt === undefined ? "follow" : "back"].focus({ preventScroll: true });
  }

  play(isOn: boolean): void {
    clearInterval(this.timer);
    this.timer = isOn ? setInterval(() => this.playOn(), MOVE_MS) : undefined;
    const { tr } = this.words;
    this.toggle.title = this.toggle.ariaLabel = isOn ? tr("Pause") : tr("Play the moves");
    this.toggle.querySelector("path")?.setAttribute("d", isOn ? ICONS.pause : ICONS.play);
    if (isOn && this.played === this.last) this.show(0);
    else if (isOn) this.playOn();
  }

  /** It pauses at a note, so that there is time to read it. */
  private playOn(): void {
    this.show(this.played + 1);
    if (this.leftAt === undefined && this.recording.notes[this.played]) this.play(false);
  }

  private goTo(played: number): void {
    this.play(false);
    this.show(played);
  }

  private show(wanted: number): void {
    const { words, slider, last } = this;
    const played = clamp(wanted, 0, last);
    this.played = played;
    this.draw();
    slider.max = String(last);
    slider.value = String(played);
    slider.ariaValueText = words.tr("Move {number} of {total}", { number: played, total: last });
    this.count.textContent = `${played} / ${last}`;
    const account = latest(this.frames, played, "words") ?? "";
    this.account.replaceChildren(...withCardsNamed(words, account));
    if (played === last) this.play(false);
  }

  private draw(): void {
    const { recording, frames, played, leftAt, buttons, words } = this;
    const isAside = leftAt !== undefined;
    const note = recording.notes[leftAt ?? played];
    const scene = sceneAt(recording, frames, played);
    this.table.draw(scene);
    const marks = (isAside ? frames[played] : note)?.marks ?? [];
    const snapshot = { marks, caption: "", revision: this.drawings++ };
    this.marks.show({ ...scene, settled: true, snapshot });
    if (this.note.textContent !== (note?.text ?? ""))
      this.note.replaceChildren(...withCardsNamed(words, note?.text ?? ""));
    buttons.follow.hidden = isAside || !note?.line.length;
    buttons.back.hidden = !isAside;
    buttons.next.hidden = isAside;
    const isLast = (this.nextNote ?? 0) <= played;
    buttons.next.textContent = isLast ? words.tr("First note") : words.tr("Next note");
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
    const room = roomFor(element, 0) - table.element.offsetTop - (this.note.hidden ? 0 : NOTE_ROOM);
    const geometry = new Geometry(element.clientWidth, room, false);
    if (geometry.equals(table.geometry)) return;
    table.resize(geometry);
    this.draw();
  }
}
