/** Everything that teaches on one view: the lesson's panel, and the voice. */

import type { LessonState, Snapshot } from "../../shell/connection/protocol";
import type { Context } from "../../shell/context";
import { h } from "../../shell/dom";
import { authored } from "../../shell/names";
import { CourseBar } from "./course_bar";
import { LessonPanel, mapButton } from "./panel";

/** What the buttons on a lesson's or the coach's notice do. */
export function lessonActions(ask: Context["ask"], state: () => Snapshot) {
  const next = () => ask({ type: "lesson", lesson: state().lesson?.next ?? "" });
  return {
    retry: () => ask({ type: "restart" }),
    next,
    next_puzzle: next,
    start_lessons: () => ask({ type: "lesson" }),
    go_on_learning: () => ask({ type: "lesson" }),
    real_game: () => ask({ type: "real_game" }),
    study: () =>
      ask({ type: "study", lesson: state().review?.lesson ?? state().play?.coach?.lesson ?? "" }),
    leave: () => ask({ type: "leave" }),
  };
}

export class Teaching {
  readonly panel: LessonPanel;
  readonly bar: CourseBar;
  /** Reads out what changes away from the focus: a lesson and its verdict, the coach, the solver. */
  readonly voice = h("div", { class: "sw-voice", "aria-live": "polite" });
  private shown?: Snapshot;

  constructor(
    private readonly context: Context,
    notice: HTMLElement,
  ) {
    const { ask, say, words } = context;
    const map = context.learn;
    const leave = () => ask({ type: "leave" });
    this.panel = new LessonPanel(words, { map, open: this.open, leave, say }, notice);
    this.bar = new CourseBar(words, mapButton(words, map));
  }

  private readonly open = (lesson: string) =>
    this.context.ask(
      this.shown?.lesson?.kind === "practice"
        ? { type: "next_exercise" }
        : { type: "lesson", lesson },
    );

  show(snapshot: Snapshot): void {
    const before = this.shown;
    if (snapshot === before) return;
    this.shown = snapshot;
    const { words } = this.context;
    this.panel.show(snapshot);
    this.bar.show(snapshot);
    if (snapshot.round !== before?.round) this.voice.replaceChildren();
    if (snapshot.lesson) this.speak(snapshot.lesson, before?.lesson ?? null);
    const verdict = (s?: Snapshot) =>
      s?.review?.analysis.is_working
        ? ""
        : words.sentences(s?.review?.notice?.title, s?.review?.notice?.text);
    for (const read of [
      verdict,
      (s?: Snapshot) => s?.play?.coach?.text,
      (s?: Snapshot) => s?.solver.text,
    ]) {
      const text = read(snapshot);
      if (text && text !== read(before)) this.voice.replaceChildren(authored(words, "p", text, ""));
    }
  }

  private speak(lesson: LessonState, before: LessonState | null): void {
    const { title, trial, prompt, is_trying, notice, language } = lesson;
    const { words } = this.context;
    const { tr } = words;
    const lines: HTMLElement[] = [];
    const isNew = lesson.id !== before?.id;
    if (isNew) lines.push(authored(words, "p", title, language));
    // The message line has already read out a refusal.
    const fresh = JSON.stringify(notice) !== JSON.stringify(before?.notice);
    if (notice && fresh && notice.kind !== "refusal") {
      const heading = notice.stars
        ? tr("Passed, with {number} of 3 stars.", { number: notice.stars })
        : tr("{title}.", { title: notice.title });
      const text = authored(words, "p", notice.text, notice.is_authored ? language : "");
      lines.push(h("p", {}, heading), text, h("p", {}, notice.detail ?? ""));
    } else if (isNew || is_trying !== before.is_trying) {
      lines.push(authored(words, "p", (is_trying && trial) || prompt, language));
    }
    if (lines.length) this.voice.replaceChildren(...lines);
  }
}
