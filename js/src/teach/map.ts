/** The map of a course: every lesson by chapter, with the stars that it has earned. */

import type { Chapter } from "../connection/protocol";
import { h } from "../dom";
import { authored } from "../names";
import type { Words } from "../words";
import { stars } from "./stars";

export function courseMap(
  words: Words,
  chapters: Chapter[],
  current: string | undefined,
  open: (lesson: string) => void,
): HTMLElement {
  let number = 0;
  const sections = chapters.map(({ title, lessons }) => {
    const passed = lessons.filter((lesson) => lesson.stars).length;
    const entries = lessons.map((lesson) => {
      const entry = h(
        "button",
        { type: "button", class: "sw-button sw-entry" },
        h("small", {}, String(++number)),
        authored(words, "span", lesson.title, lesson.language),
        stars(words, lesson.stars),
      );
      if (lesson.id === current) entry.ariaCurrent = "true";
      entry.addEventListener("click", () => open(lesson.id));
      return entry;
    });
    const heading = h(
      "div",
      { class: "sw-chapter-top" },
      authored(words, "b", title, lessons[0]?.language ?? ""),
      h("small", {}, words.tr("{number} of {total}", { number: passed, total: lessons.length })),
    );
    const bar = h("progress", {
      max: String(lessons.length),
      value: String(passed),
      "aria-hidden": "true",
    });
    const list = h("div", { class: "sw-entries" }, ...entries);
    return h(
      "div",
      { role: "group", "aria-label": title || words.tr("Lessons") },
      heading,
      bar,
      list,
    );
  });
  return h("div", { class: "sw-map" }, ...sections);
}
