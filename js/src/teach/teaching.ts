/** Everything that teaches on one view: the lesson's panel, the map, and the coach. */

import type { Chapter, LessonState, Model, NoticeAction, Snapshot } from "../connection/protocol";
import type { Intent } from "../connection/scene";
import { button, h } from "../dom";
import type { Dialogs } from "../panels/dialogs";
import { authored } from "../words";
import { CoachLine } from "./coach";
import { courseMap } from "./map";
import { LessonPanel } from "./panel";

export interface TeachingHost {
  ask(intent: Intent): void;
  say(message: string): void;
  /** Puts the focus back on the table. */
  refocus(): void;
}

export class Teaching {
  readonly panel: LessonPanel;
  readonly coach: CoachLine;
  /** Reads out what changes away from the focus: a new lesson, its next step, its verdict. */
  readonly voice = h("div", { class: "sw-voice", "aria-live": "polite" });
  readonly actions: Pick<
    Record<NoticeAction, () => void>,
    "retry" | "next" | "real_game" | "leave"
  >;
  private lesson: LessonState | null = null;

  constructor(
    private readonly model: Model,
    private readonly host: TeachingHost,
  ) {
    const { ask, say, refocus } = host;
    this.actions = {
      retry: () => ask({ type: "restart" }),
      next: () => this.lesson?.next && this.open(this.lesson.next),
      real_game: () => ask({ type: "real_game" }),
      leave: () => ask({ type: "coach_lesson", lesson: null }),
    };
    const map = () => ask({ type: "course_map" });
    this.panel = new LessonPanel({ map, open: this.open, leave: this.actions.leave, say });
    this.coach = new CoachLine((lesson) => ask({ type: "coach_lesson", lesson }), refocus);
  }

  private readonly open = (lesson: string) => this.host.ask({ type: "lesson", lesson });

  show(snapshot: Snapshot): void {
    const { lesson } = snapshot;
    this.panel.show(snapshot);
    this.coach.show(this.model.get("coach") && !lesson, snapshot.coach);
    if (lesson) this.speak(lesson, this.lesson);
    this.lesson = lesson;
  }

  /** With `abandons`, leaving for a lesson would end a real game. */
  showMap(dialogs: Dialogs, title: string, chapters: Chapter[], abandons: boolean): void {
    const closing = (act: () => void) => {
      dialogs.close();
      act();
    };
    const map = courseMap(chapters, this.lesson?.id, (id) => closing(() => this.open(id)));
    const play = button("Play a real game", () => closing(this.actions.real_game), "sw-primary");
    const warning = h("p", { class: "sw-warning" }, "Choosing abandons the game in progress.");
    warning.hidden = !abandons;
    dialogs.open(title || "Lessons", [map, warning, dialogs.choices("Close", play)], true);
    const current = map.querySelector<HTMLElement>("[aria-current]") ?? map.querySelector("button");
    current?.focus({ preventScroll: true });
    map.scrollTop = (current?.offsetTop ?? 0) - map.clientHeight + 2 * (current?.offsetHeight ?? 0);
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
