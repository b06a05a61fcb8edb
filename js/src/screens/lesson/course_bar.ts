/** The line above a real game in a tutorial, with the way back to the lessons. */

import type { Snapshot } from "../../shell/connection/protocol";
import { h } from "../../shell/dom";
import type { Words } from "../../shell/words";

export class CourseBar {
  readonly element: HTMLElement;
  private readonly title = h("strong");
  private readonly passed = h("small");

  constructor(
    private readonly words: Words,
    mapButton: HTMLElement,
  ) {
    const { tr } = words;
    const heading = h("div", { class: "sw-heading" }, this.title, this.passed);
    const attributes = { class: "sw-course", role: "group", "aria-label": tr("Lesson") };
    this.element = h("div", attributes, heading, mapButton);
  }

  show({ course, lesson }: Snapshot): void {
    this.element.hidden = !course || !!lesson;
    this.title.textContent = course?.deal ?? this.words.tr("A real game");
    this.passed.textContent =
      course &&
      this.words.trPlural(
        "{number} of {count} lesson passed",
        "{number} of {count} lessons passed",
        { number: course.passed, count: course.length },
      );
  }
}
