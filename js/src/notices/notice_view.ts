/** A place that shows one notice, with its buttons. */

import { ICONS } from "../bars/icons";
import type { Notice, NoticeAction } from "../connection/protocol";
import { button, h, iconButton } from "../dom";
import { copyText } from "../panels/code";
import { stars } from "../teach/stars";
import { authored, withCardsNamed } from "../words";

const LABELS: Record<NoticeAction, string> = {
  undo: "Take back a move",
  new_game: "Play another",
  retry: "Try again",
  next: "Next lesson",
  real_game: "Play a real game",
  leave: "Back to my game",
  analyse: "How did I play?",
  take_back: "Take it back",
  next_fault: "Next decision",
  show_plan: "Show the expert's plan",
  cancel: "Keep this game",
  dismiss: "Got it",
  finish: "Finish the game",
  go_back: "Go back there",
  stop: "Stop looking",
  resume: "My earlier game",
  study: "Open the lesson",
};

export interface Posted {
  source: string;
  notice: Notice;
  /** Of a teacher's text. */
  language: string;
  act(action: NoticeAction): void;
  say(message: string): void;
}

export class NoticeView {
  readonly element = h("div", { class: "sw-notice", hidden: "" });
  private shown?: Posted;

  get isAuthored(): boolean {
    return !!this.shown?.notice.is_authored;
  }

  /** Returns whether that changed anything. */
  show(posted: Posted | undefined): boolean {
    const { element } = this;
    if (posted === this.shown) return false;
    this.shown = posted;
    element.hidden = !posted;
    element.dataset.kind = posted?.notice.kind ?? "";
    element.dataset.source = posted?.source ?? "";
    element.replaceChildren(...(posted ? parts(posted) : []));
    return true;
  }

  /** Returns whether there was a notice to close. */
  close(): boolean {
    const { shown } = this;
    shown?.act("dismiss");
    return !!shown;
  }

  focus(): void {
    this.element.querySelector<HTMLElement>(".sw-primary")?.focus({ preventScroll: true });
  }
}

function parts({ notice, language, act, say }: Posted): HTMLElement[] {
  const { kind, title, text, detail, code, actions } = notice;
  const words = h("div", { class: "sw-words", ...(kind === "warning" && { role: "alert" }) });
  if (title) words.append(h("strong", {}, title, ...(notice.stars ? [stars(notice.stars)] : [])));
  if (text && notice.is_authored) words.append(authored("span", text, language));
  else if (text) words.append(h("span", {}, ...withCardsNamed(text)));
  if (detail) words.append(h("small", {}, detail));
  const sample = code ? [h("pre", { class: "sw-sample" }, code)] : [];
  const copy = sample.map((pre) =>
    button("Copy the answer", async () => say(await copyText(pre.textContent, pre))),
  );
  const buttons = actions.map((action, n) =>
    button(LABELS[action], () => act(action), n === actions.length - 1 ? "sw-primary" : ""),
  );
  const close = iconButton("Dismiss", ICONS.Close, () => act("dismiss"));
  close.classList.add("sw-close");
  return [words, h("div", { class: "sw-choices" }, ...copy, ...buttons), close, ...sample];
}
