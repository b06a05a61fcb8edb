/** The maps of the lessons, with the stars that each has earned, and of the puzzles. */

import type { Chapter } from "../../shell/connection/protocol";
import { button, h } from "../../shell/dom";
import { authored } from "../../shell/names";
import type { Words } from "../../shell/words";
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

/** A tile for each puzzle: a row for each theme, from easy to hard. */
export function puzzleMap(
  words: Words,
  chapters: Chapter[],
  current: string | undefined,
  open: (puzzle: string) => void,
): HTMLElement {
  const { tr } = words;
  const rows = chapters.map(({ title, lessons }) => {
    const tiles = lessons.map(({ id, title: name, par, suits, stars, was_tried }) => {
      const values = { title: name, count: suits };
      const title = words.trPlural("{title}, {count} suit", "{title}, {count} suits", values);
      const tile = button(String(par), () => open(id), "sw-tile");
      tile.append(h("small", {}, "♠♥♦♣".slice(0, suits)));
      tile.dataset.state = stars ? "solved" : was_tried ? "tried" : "new";
      tile.title = tile.ariaLabel = stars
        ? tr("{title}, solved", { title })
        : was_tried
          ? tr("{title}, tried", { title })
          : title;
      if (id === current) tile.ariaCurrent = "true";
      return tile;
    });
    const attributes = { role: "group", "aria-label": title };
    return h("div", attributes, h("b", {}, title), h("div", {}, ...tiles));
  });
  return h("div", { class: "sw-puzzles" }, ...rows);
}
