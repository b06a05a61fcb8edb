/** Makes a double click or a double tap one action, whatever lies under its second half. */

const GAP_MS = 300;
const MOUSE_SLOP = 3;
const FINGER_SLOP = 16;
const TEXT = "textarea, input[type=text], pre, p, li, dd, .sw-words";
/** A double click selects a word, and a Step button takes two steps. */
const REPEATS = `.sw-repeats, ${TEXT}`;
const CONTROL = `button, input, select, label, [data-column], ${TEXT}`;

export class DoubleClicks {
  /** Whether the latest press came hard on a click in the same place. */
  isRepeat = false;
  private count = 0;
  private press?: PointerEvent;
  private lastClick?: PointerEvent;
  private firstControl?: Element | null;

  /** `area` must outlast every control within it. */
  constructor(area: HTMLElement, signal: AbortSignal) {
    const options = { capture: true, passive: false, signal };
    area.addEventListener("pointerdown", (event) => this.down(event), options);
    area.addEventListener("pointerup", (event) => this.up(event), options);
    // The system counts a mouse's clicks, at the speed that the player has set. Taps we count.
    for (const type of ["mousedown", "click", "dblclick"] as const)
      area.addEventListener(type, (event) => this.filter(event, event.detail), options);
    area.addEventListener("touchstart", (event) => this.filter(event, this.count), options);
  }

  private down(event: PointerEvent): void {
    const last = this.lastClick;
    const isQuick = !!last && event.timeStamp - last.timeStamp < GAP_MS && isNear(last, event);
    this.count = isQuick ? this.count + 1 : 1;
    this.isRepeat = this.count % 2 === 0;
    this.press = event;
  }

  private up(event: PointerEvent): void {
    this.lastClick = this.press && isNear(this.press, event) ? event : undefined;
  }

  /** A third click on the same control is meant, as when Undo is pressed many times. */
  private filter(event: Event, count: number): void {
    const target = event.target as Element;
    const control = target.closest(CONTROL);
    if (count <= 1) {
      this.firstControl = control;
      return;
    }
    const isSame = control === this.firstControl;
    // A press on a card may become a drag, so Pointer decides about those.
    const isOnCard = event.type === "touchstart" && target.closest("[data-column]");
    if (isOnCard || (isSame && (count > 2 || control?.matches(REPEATS)))) return;
    event.preventDefault();
    event.stopPropagation();
  }
}

function isNear(a: PointerEvent, b: PointerEvent): boolean {
  const slop = b.pointerType === "mouse" ? MOUSE_SLOP : FINGER_SLOP;
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) < slop;
}
