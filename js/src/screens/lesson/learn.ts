/** The Learn dialog: the lessons, the puzzles, and practice of the player's own mistakes. */

import type { LearnState, Snapshot } from "../../shell/connection/protocol";
import type { Intent } from "../../shell/connection/scene";
import type { Context } from "../../shell/context";
import { button, h } from "../../shell/dom";
import type { Dialogs } from "../../shell/panels/dialogs";
import { practicePage } from "../practice/practice";
import { courseMap, puzzleMap } from "./map";

export interface Page {
  name: string;
  content: HTMLElement[];
  /** The one thing to do next. */
  onward?: HTMLElement;
}

export class Learn {
  constructor(
    private readonly context: Context,
    private readonly dialogs: Dialogs,
    private readonly showRules: () => void,
  ) {}

  open(learn: LearnState, snapshot: Snapshot): void {
    const lessons = this.lessons(learn, snapshot);
    const puzzles = this.puzzles(learn, snapshot);
    const practice = learn.practice && practicePage(this.context.words, learn.practice, this.go);
    const pages = [lessons, puzzles, ...(practice ? [practice] : [])];
    const isDue = learn.practice?.is_due && !snapshot.lesson;
    const first = isDue ? practice : snapshot.lesson?.kind === "puzzle" ? puzzles : lessons;
    this.show(pages, first ?? lessons);
    const map = this.dialogs.element.querySelector(".sw-map, .sw-puzzles");
    const current = map?.querySelector<HTMLElement>("[aria-current]");
    (current ?? first?.onward)?.focus({ preventScroll: true });
    if (!map || !current) return;
    const below = current.getBoundingClientRect().bottom - map.getBoundingClientRect().bottom;
    map.scrollTop = below + current.offsetHeight;
  }

  private show(pages: Page[], front: Page): void {
    const { tr } = this.context.words;
    const tabs = pages.map((page) => {
      const tab = button(page.name, () => this.show(pages, page));
      tab.ariaPressed = String(page === front);
      return tab;
    });
    const rules = button(tr("Rules and keys"), () => {
      this.dialogs.close();
      this.showRules();
    });
    const choices = this.dialogs.choices(tr("Close"), ...(front.onward ? [front.onward] : []));
    const top = h("div", { class: "sw-pages" }, ...tabs, rules);
    this.dialogs.open(tr("Learn"), [top, ...front.content, choices], true);
    tabs[pages.indexOf(front)]?.focus({ preventScroll: true });
  }

  private readonly go = (intent: Intent): void => {
    this.dialogs.close();
    this.context.ask(intent);
  };

  private readonly openLesson = (lesson: string) => this.go({ type: "lesson", lesson });

  private lessons(learn: LearnState, { course, lesson, overlay }: Snapshot): Page {
    const { words } = this.context;
    const { tr } = words;
    const next = learn.next_lesson;
    const place = lesson?.kind === "lesson" ? lesson.id : next;
    const map = courseMap(words, learn.lessons, place ?? undefined, this.openLesson);
    let onward = next && button(tr("Next lesson"), () => this.openLesson(next), "sw-primary");
    // In a tutorial a lesson takes the game's place, and the main button never ends a game.
    if (course && !overlay)
      onward = lesson
        ? button(tr("Play a real game"), () => this.go({ type: "real_game" }), "sw-primary")
        : button(tr("Back to my game"), () => this.dialogs.close(), "sw-primary");
    const title = learn.title ? [h("small", { dir: "auto" }, learn.title)] : [];
    return { name: tr("Lessons"), content: [...title, map], onward: onward || undefined };
  }

  private puzzles(learn: LearnState, { lesson }: Snapshot): Page {
    const { words } = this.context;
    const { tr } = words;
    const key = tr(
      "A number is how many moves the puzzle takes, above its suits. Green is solved, and orange tried.",
    );
    return {
      name: tr("Puzzles"),
      content: [puzzleMap(words, learn.puzzles, lesson?.id, this.openLesson), h("small", {}, key)],
      onward: button(tr("A puzzle for me"), () => this.openLesson(learn.next_puzzle), "sw-primary"),
    };
  }
}
