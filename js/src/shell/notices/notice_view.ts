/** A place that shows one notice, with its buttons. */

import { stars } from "../../screens/lesson/stars";
import { ICONS } from "../bars/icons";
import type { Notice, NoticeAction } from "../connection/protocol";
import { button, h, iconButton } from "../dom";
import { authored, withCardsNamed } from "../names";
import { copyText } from "../panels/code";
import type { Words } from "../words";

function labels({ tr }: Words): Record<NoticeAction, string> {
  return {
    undo: tr("Take back a move"),
    new_game: tr("Play another"),
    retry: tr("Try again"),
    next: tr("Next lesson"),
    next_puzzle: tr("Next puzzle"),
    next_exercise: tr("Next mistake"),
    show_answer: tr("Show the answer"),
    start_lessons: tr("Start the lessons"),
    go_on_learning: tr("Next lesson"),
    reopen: tr("My earlier game"),
    play_here: tr("Play it here"),
    set_aside: tr("Set it aside, and start a new one"),
    real_game: tr("Play a real game"),
    leave: tr("Back to my game"),
    review: tr("How did I play?"),
    take_back: tr("Take it back"),
    worst_mistake: tr("Go to the worst mistake"),
    this_mistake: tr("Show the move"),
    next_mistake: tr("Next mistake"),
    play_step: tr("Play this step"),
    whole_plan: tr("The expert's whole plan"),
    to_review: tr("Back to the review"),
    try_again: tr("Try it again"),
    rejoin: tr("Back to what I played"),
    show_plan: tr("Show a better plan"),
    cancel: tr("Keep this game"),
    dismiss: tr("Got it"),
    finish: tr("Finish the game"),
    go_back: tr("Go back there"),
    stop: tr("Stop looking"),
    resume: tr("My earlier game"),
    study: tr("Open the lesson"),
    side_line: tr("Follow the side line"),
    next_note: tr("Next note"),
    first_note: tr("First note"),
    next_aim: tr("Next aim"),
    next_move: tr("Next move"),
    end_line: tr("Back to the game"),
  };
}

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

  constructor(private readonly words: Words) {}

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
    element.dataset.source = posted?.source.split(" ")[0] ?? "";
    element.replaceChildren(...(posted ? parts(this.words, posted) : []));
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

function parts(words: Words, { notice, language, act, say }: Posted): HTMLElement[] {
  const { kind, title, text, detail, code, actions } = notice;
  const body = h("div", { class: "sw-words", ...(kind === "warning" && { role: "alert" }) });
  if (title)
    body.append(h("strong", {}, title, ...(notice.stars ? [stars(words, notice.stars)] : [])));
  if (text && notice.is_authored) body.append(authored(words, "span", text, language));
  else if (text) body.append(h("span", {}, ...withCardsNamed(words, text)));
  if (detail) body.append(h("small", {}, detail));
  const sample = code ? [h("pre", { class: "sw-sample" }, code)] : [];
  const copy = sample.map((pre) =>
    button(words.tr("Copy the answer"), async () =>
      say(await copyText(words, pre.textContent, pre)),
    ),
  );
  const buttons = actions.map((action, n) =>
    button(labels(words)[action], () => act(action), n === actions.length - 1 ? "sw-primary" : ""),
  );
  const close = iconButton(words.tr("Dismiss"), ICONS.Close, () => act("dismiss"));
  close.classList.add("sw-close");
  return [body, h("div", { class: "sw-choices" }, ...copy, ...buttons), close, ...sample];
}

export function note(title: string, text: string, ...actions: NoticeAction[]): Notice {
  return { kind: "note", title, text, actions };
}
