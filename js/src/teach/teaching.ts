/** Everything that teaches on one view: the lesson's panel, the map, and the voice. */

import type { Chapter, LessonState, MapState, Snapshot } from "../connection/protocol";
import type { Context } from "../context";
import { button, h } from "../dom";
import type { Dialogs } from "../panels/dialogs";
import { authored } from "../words";
import { CourseBar } from "./course_bar";
import { courseMap } from "./map";
import { LessonPanel, mapButton } from "./panel";

/** What the buttons on a lesson's or the coach's notice do. */
export function lessonActions(ask: Context["ask"], state: () => Snapshot) {
  return {
    retry: () => ask({ type: "restart" }),
    next: () => ask({ type: "lesson", lesson: state().lesson?.next ?? "" }),
    real_game: () => ask({ type: "real_game" }),
    study: () => ask({ type: "coach_lesson", lesson: state().coach?.lesson ?? null }),
    leave: () => ask({ type: "coach_lesson", lesson: null }),
    take_back: () => ask({ type: "seek", to: state().coach?.take_back_to ?? 0 }),
    next_fault: () => ask({ type: "try_again", number: (state().lesson?.number ?? 0) + 1 }),
    show_plan: () => ask({ type: "show_plan" }),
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
    const { ask, say } = context;
    const map = () => ask({ type: "course_map" });
    const leave = () => ask({ type: "coach_lesson", lesson: null });
    const skip = () => ask({ type: "try_again", number: (this.shown?.lesson?.number ?? 0) + 1 });
    const showPlan = () => ask({ type: "show_plan" });
    this.panel = new LessonPanel({ map, open: this.open, leave, showPlan, skip, say }, notice);
    this.bar = new CourseBar(mapButton(map));
  }

  private readonly open = (lesson: string) => this.context.ask({ type: "lesson", lesson });

  show(snapshot: Snapshot): void {
    const before = this.shown;
    if (snapshot === before) return;
    this.shown = snapshot;
    this.panel.show(snapshot);
    this.bar.show(snapshot);
    if (snapshot.lesson) this.speak(snapshot.lesson, before?.lesson ?? null);
    for (const read of [(s?: Snapshot) => s?.coach?.text, (s?: Snapshot) => s?.solver.text]) {
      const text = read(snapshot);
      if (text && text !== read(before)) this.voice.replaceChildren(authored("p", text, ""));
    }
  }

  showMap(dialogs: Dialogs, chapters: Chapter[], about: MapState): void {
    const closing = (act: () => void) => {
      dialogs.close();
      act();
    };
    const map = courseMap(chapters, this.shown?.lesson?.id, (id) => closing(() => this.open(id)));
    const realGame = () => closing(() => this.context.ask({ type: "real_game" }));
    // The main button never ends a game that is under way.
    const choices = this.shown?.lesson
      ? dialogs.choices("Close", button("Play a real game", realGame, "sw-primary"))
      : h(
          "div",
          { class: "sw-choices" },
          button("Start a new game", realGame),
          button("Back to my game", () => dialogs.close(), "sw-primary"),
        );
    const par = h("small", {}, "A lesson's par is the number of moves to match for three stars.");
    const other = () => this.context.ask({ type: "course_map", other: about.is_open_course });
    if (about.other) choices.prepend(button(about.other, other));
    dialogs.open(about.title || "Lessons", [map, par, choices], true);
    const current = map.querySelector<HTMLElement>("[aria-current]") ?? map.querySelector("button");
    current?.focus({ preventScroll: true });
    for (const box of [current?.parentElement, map]) {
      if (!box || !current) continue;
      const below = current.getBoundingClientRect().bottom - box.getBoundingClientRect().bottom;
      box.scrollTop = below + current.offsetHeight;
    }
  }

  private speak(lesson: LessonState, before: LessonState | null): void {
    const { title, trial, prompt, is_trying, notice, language } = lesson;
    const lines: HTMLElement[] = [];
    const isNew = lesson.id !== before?.id;
    if (isNew) lines.push(authored("p", title, language));
    // The message line has already read out a refusal.
    const fresh = JSON.stringify(notice) !== JSON.stringify(before?.notice);
    if (notice && fresh && notice.kind !== "refusal") {
      const earned = notice.stars ? `, with ${notice.stars} of 3 stars` : "";
      const text = authored("p", notice.text, notice.is_authored ? language : "");
      lines.push(h("p", {}, `${notice.title}${earned}.`), text, h("p", {}, notice.detail ?? ""));
    } else if (isNew || is_trying !== before.is_trying) {
      lines.push(authored("p", (is_trying && trial) || prompt, language));
    }
    if (lines.length) this.voice.replaceChildren(...lines);
  }
}
