/** The lesson's panel: where the pupil is in the course, and what the lesson asks. */

import type { LessonState, Snapshot } from "../../shell/connection/protocol";
import { button, h, iconButton } from "../../shell/dom";
import { authored, withCardsNamed } from "../../shell/names";
import { copyText } from "../../shell/panels/code";
import type { Words } from "../../shell/words";
import { stars } from "./stars";

export interface PanelActions {
  map(): void;
  open(lesson: string): void;
  leave(): void;
  say(message: string): void;
}

export function mapButton({ tr }: Words, open: () => void): HTMLButtonElement {
  return iconButton(tr("Course map"), "M4 5h6v6H4ZM14 5h6v6h-6ZM4 15h6v4H4ZM14 15h6v4h-6Z", open);
}

export class LessonPanel {
  readonly element = h("div", { class: "sw-lesson", role: "group" });
  private readonly heading = h("div", { class: "sw-heading" });
  private readonly steps = h("div", { class: "sw-steps" });
  private readonly tasks = h("ul", { class: "sw-tasks" });
  private readonly sample = h("pre", { class: "sw-sample" });
  private readonly example: HTMLElement;
  private readonly earlier: HTMLButtonElement;
  private readonly later: HTMLButtonElement;
  private readonly map: HTMLButtonElement;
  private readonly leave: HTMLButtonElement;
  private lesson: LessonState | null = null;
  private shown?: string;

  constructor(
    private readonly words: Words,
    actions: PanelActions,
    notice: HTMLElement,
  ) {
    const { tr } = words;
    this.element.ariaLabel = tr("Lesson");
    this.tasks.ariaLabel = tr("Goal");
    const towards = (way: "previous" | "next") => () => {
      const id = this.lesson?.[way];
      if (id) actions.open(id);
    };
    this.earlier = iconButton(tr("Earlier lesson"), "M14.5 6l-6 6 6 6", towards("previous"));
    this.later = iconButton(tr("Later lesson"), "M9.5 6l6 6-6 6", towards("next"));
    this.map = mapButton(words, actions.map);
    this.map.classList.add("sw-named");
    this.leave = button("", actions.leave);
    const copy = async () =>
      actions.say(await copyText(words, this.sample.textContent, this.sample));
    this.example = h(
      "div",
      { class: "sw-example" },
      this.sample,
      button(tr("Copy the code"), copy),
    );
    const ways = h("div", { class: "sw-ways" }, this.earlier, this.later, this.map, this.leave);
    this.element.append(
      h("div", { class: "sw-lesson-top" }, this.heading, ways),
      notice,
      this.steps,
      this.example,
      this.tasks,
    );
  }

  show({ course, lesson, overlay }: Snapshot): void {
    this.lesson = lesson;
    this.element.hidden = !lesson;
    this.element.classList.toggle("sw-with-code", !!lesson?.example);
    if (!lesson) return;
    const { words } = this;
    const { tr } = words;
    const key = JSON.stringify([course, { ...lesson, notice: null }]);
    if (key === this.shown) return;
    this.shown = key;
    this.map.hidden = !course;
    this.leave.hidden = !overlay;
    this.leave.textContent =
      course || lesson.kind === "practice" ? tr("Back to my game") : tr("Leave the lesson");
    const isPuzzle = lesson.kind === "puzzle";
    this.earlier.title = this.earlier.ariaLabel = isPuzzle
      ? tr("Earlier puzzle")
      : tr("Earlier lesson");
    this.later.title = this.later.ariaLabel = isPuzzle ? tr("Later puzzle") : tr("Later lesson");
    this.earlier.hidden = !course;
    this.later.hidden = !course && !lesson.next;
    if (lesson.kind === "practice") this.later.title = this.later.ariaLabel = tr("Next mistake");
    this.example.hidden = !lesson.example;
    const { language, trial, is_trying } = lesson;
    this.earlier.ariaDisabled = String(!lesson.previous);
    this.later.ariaDisabled = String(!lesson.next);
    const place = h("small", {}, authored(words, "span", lesson.chapter, language));
    if (course)
      place.append(
        lesson.chapter && " · ",
        tr("{number} of {total}", { number: lesson.number, total: course.length }),
      );
    this.heading.replaceChildren(
      authored(words, "strong", lesson.title, language),
      lesson.kind === "practice" ? h("span") : stars(words, lesson.stars),
      place,
    );
    const steps = [trial, lesson.prompt].flatMap((text) =>
      text ? authored(words, "p", text, language) : [],
    );
    steps.at(is_trying ? 0 : -1)?.setAttribute("aria-current", "step");
    this.steps.replaceChildren(...steps);
    if (this.sample.textContent !== lesson.example) this.sample.textContent = lesson.example;
    this.tasks.replaceChildren(
      ...lesson.tasks.map(({ text, done }) => {
        const mark = h("i", { role: "img", "aria-label": done ? tr("Done:") : tr("To do:") });
        return h(
          "li",
          { "data-done": String(done) },
          mark,
          h("span", {}, ...withCardsNamed(words, text)),
        );
      }),
    );
  }
}
