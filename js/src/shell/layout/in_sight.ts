/**
 * Keeps messages, panels and dialogs in the part of a board that the window shows.
 *
 * `position: sticky` cannot, because hosts put each output in a scrolling box of its own. An
 * IntersectionObserver sees through those, and through the frames of Colab and VS Code.
 */

/** The message bar can slide this far over the table without covering a card. */
const FREE_MARGIN = 8;
/** However little of the board shows, a panel or a dialog gets this much height. */
const LEAST_ROOM = 230;

export interface Movables {
  root: HTMLElement;
  toolbar: HTMLElement;
  messages: HTMLElement;
  sheet: HTMLElement;
}

export class InSight {
  private readonly observer: IntersectionObserver;
  private isAsked = false;
  private wantsSheet = false;

  constructor(
    private readonly parts: Movables,
    signal: AbortSignal,
  ) {
    const threshold = Array.from({ length: 21 }, (_, n) => n / 20);
    this.observer = new IntersectionObserver((entries) => this.place(entries.at(-1)), {
      threshold,
    });
    signal.addEventListener("abort", () => this.observer.disconnect());
  }

  /** Call this when there is something new to read. Mere scrolling only sends things home. */
  reveal({ sheet = false } = {}): void {
    this.isAsked = true;
    this.wantsSheet ||= sheet;
    this.observer.unobserve(this.parts.root);
    this.observer.observe(this.parts.root);
  }

  private place(entry?: IntersectionObserverEntry): void {
    const { isAsked, wantsSheet } = this;
    this.isAsked = this.wantsSheet = false;
    if (!entry?.isIntersecting) return;
    const { boundingClientRect: whole, intersectionRect: shown } = entry;
    const [above, below] = [shown.top - whole.top, whole.bottom - shown.bottom];
    const top = Math.min(above, Math.max(0, whole.height - LEAST_ROOM));
    this.move("above", top, isAsked);
    this.move("below", Math.min(below, Math.max(0, whole.height - top - LEAST_ROOM)), isAsked);
    const { sheet, messages } = this.parts;
    const underMessages = sheet.offsetTop - messages.offsetTop - messages.offsetHeight;
    const isHopeless = below - underMessages > sheet.offsetHeight / 2 && sheet.offsetHeight > 0;
    if (wantsSheet && isHopeless && !this.isBeside) {
      // So little of the board shows that the sheet has nowhere to rise to.
      this.parts.root.scrollIntoView({ block: "start" });
      this.reveal();
    }
    this.move("sheet-lift", Math.min(below, Math.max(0, underMessages)), wantsSheet);
    this.placeMessages(above, whole.height - below, isAsked);
  }

  private get isBeside(): boolean {
    return this.parts.root.dataset.size === "wide";
  }

  /** The bar is under the toolbar, or if that has scrolled away, under the table. */
  private placeMessages(top: number, bottom: number, isAsked: boolean): void {
    const { toolbar, messages } = this.parts;
    if (isAsked && this.parts.root.matches(".sw-messages-last"))
      messages.scrollIntoView({ block: "nearest" });
    // A board of a fixed height has no room for it elsewhere.
    const isFixed = this.parts.root.classList.contains("sw-fixed");
    const cutOff = isFixed ? 0 : top - toolbar.offsetTop - toolbar.offsetHeight;
    const wasAtFoot = messages.classList.contains("sw-at-foot");
    const atFoot = cutOff > FREE_MARGIN && (isAsked || wasAtFoot);
    messages.classList.toggle("sw-at-foot", atFoot);
    if (atFoot && !wasAtFoot) {
      this.reveal(); // The board has grown, so look again.
      return;
    }
    const overhang = Math.max(0, messages.offsetTop + messages.offsetHeight - bottom);
    this.move("messages-lift", atFoot ? overhang : 0, isAsked);
    this.move("messages-drop", atFoot ? 0 : Math.max(0, cutOff), isAsked);
    // Only the toolbar shows, so there are no cards to keep still.
    if (isAsked && !atFoot && overhang > 1 && toolbar.matches(":hover, :focus-within"))
      messages.scrollIntoView({ block: "nearest" });
  }

  private move(name: string, pixels: number, mayGrow: boolean): void {
    const { style } = this.parts.root;
    const now = Number.parseFloat(style.getPropertyValue(`--sw-${name}`)) || 0;
    const wanted = Math.round(pixels);
    if (wanted < now || (mayGrow && wanted > now)) style.setProperty(`--sw-${name}`, `${wanted}px`);
  }
}
