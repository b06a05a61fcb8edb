/** The line above a real game in a tutorial, with the way back to the lessons. */

import type { Snapshot } from "../connection/protocol";
import { h } from "../dom";

export class CourseBar {
  readonly element: HTMLElement;
  private readonly passed = h("small");

  constructor(mapButton: HTMLElement) {
    const heading = h("div", { class: "sw-heading" }, h("strong", {}, "A real game"), this.passed);
    const attributes = { class: "sw-course", role: "group", "aria-label": "Lesson" };
    this.element = h("div", attributes, heading, mapButton);
  }

  show({ course, lesson }: Snapshot): void {
    this.element.hidden = !course || !!lesson;
    this.passed.textContent = course && `${course.passed} of ${course.length} lessons passed`;
  }
}
