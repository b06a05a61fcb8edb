/**
 * The bar that answers each action: a caption, a line of status, a notice, and the playback controls.
 * It keeps one height, so that no card moves. Only a text too long for that makes it grow.
 */

import { h } from "../dom";
import { withCardsNamed } from "../names";
import type { NoticeView } from "../notices/notice_view";
import type { Words } from "../words";

export type Tone = "plain" | "problem" | "hint";

export class MessageBar {
  readonly element: HTMLElement;
  private readonly status = h("div", { class: "sw-status sw-words", role: "status" });
  private readonly caption = h("div", { class: "sw-drawn sw-words", dir: "auto", hidden: "" });
  private statusIsNewer = false;

  /** `said` is called when there is something new to read. */
  constructor(
    private readonly words: Words,
    private readonly notice: NoticeView,
    playback: HTMLElement,
    private readonly said: () => void,
  ) {
    this.element = h(
      "div",
      { class: "sw-messages" },
      this.caption,
      notice.element,
      this.status,
      playback,
    );
  }

  /** `isAnswer` is false for the running account of the game, which a notice may crowd out. */
  say(message: string, tone: Tone = "plain", isAnswer = true): void {
    this.status.dataset.tone = tone;
    if (message !== this.status.textContent || tone !== "plain")
      this.status.replaceChildren(h("span", {}, ...withCardsNamed(this.words, message)));
    this.statusIsNewer = isAnswer;
    this.fit();
    this.said();
  }

  /** A notebook's own words, which nothing crowds out. */
  showCaption(text: string): void {
    if (text === this.caption.textContent) return;
    this.caption.hidden = !text;
    this.caption.replaceChildren(...withCardsNamed(this.words, text));
    this.statusIsNewer &&= this.status.dataset.tone !== "plain";
    this.fit();
    this.said();
  }

  noticeChanged(): void {
    this.statusIsNewer = false;
    this.fit();
  }

  /** If the status and the notice do not both fit, the older one's text gives way. */
  fit(): void {
    const { element, notice, status } = this;
    delete element.dataset.only;
    if (notice.element.hidden && (this.caption.hidden || this.statusIsNewer)) return;
    const repeats = letters(notice.element).includes(letters(status));
    const room = Number.parseFloat(getComputedStyle(element).minHeight);
    // A review's words are about the next move, so an account of the last would only confuse.
    const distracts = notice.element.dataset.source === "review" && !this.statusIsNewer;
    if (!repeats && !distracts && element.offsetHeight <= room) return;
    const isUrgent = this.statusIsNewer && (status.dataset.tone !== "plain" || !notice.isAuthored);
    element.dataset.only = isUrgent && !repeats ? "status" : "notice";
  }
}

function letters({ textContent }: HTMLElement): string {
  return textContent.replace(/[.。\s]/g, "");
}
