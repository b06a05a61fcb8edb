/** The live view of a class. It asks Python for news, and says so when none comes. */

import type { RenderProps } from "@anywidget/types";
import { h } from "../shell/dom";
import { type Tile, Tiles } from "./tiles";

interface Chosen {
  pupil: string | null;
  lesson: string;
  name: string;
  /** The id and the title of each lesson that can be chosen. */
  lessons: [string, string][];
  step: number;
  length: number;
}

type Traits = {
  overview: { summary: string; pupils: Tile[]; wrong: Tile[]; unread: string[] };
  chosen: Chosen | null;
};

const ASK_EVERY = 2000;
const PATIENCE = 3000;
const ASK_AGAIN = 30_000;
const STALE = "Not up to date. The kernel is busy, or this cell must be run again.";

function button(label: string, name: string, onClick: () => void): HTMLButtonElement {
  const element = h("button", { type: "button", "aria-label": name, title: name }, label);
  element.onclick = onClick;
  return element;
}

function render({ model, el }: RenderProps<Traits>): () => void {
  const send = (message: object) => {
    try {
      model.send(message);
    } catch {
      stale.textContent = STALE; // JupyterLab throws once the kernel has gone
    }
  };
  const choose = (pupil: string | null, lesson: string | null, step: number | null = null) =>
    send({ type: "choose", pupil, lesson, step });
  const [pupils, wrong] = [new Tiles(choose), new Tiles(choose)];
  const [summary, unread, stale] = [h("h4"), h("p"), h("p", { class: "sw-stale", role: "status" })];
  const wrongHeading = h("h4", {}, "The commonest wrong move in each lesson");
  const overview = h("div", {}, summary, pupils.element, wrongHeading, wrong.element, unread);

  const [name, count] = [h("b"), h("span", { class: "sw-class-count" })];
  const lessons = h("select", { "aria-label": "Lesson" });
  const slider = h("input", { type: "range", "aria-label": "Moves played" });
  const go = (step: number) => {
    const chosen = model.get("chosen");
    slider.valueAsNumber = step;
    if (chosen) choose(chosen.pupil, chosen.lesson, slider.valueAsNumber);
  };
  slider.oninput = () => go(slider.valueAsNumber);
  lessons.onchange = () => choose(model.get("chosen")?.pupil ?? null, lessons.value);
  const back = button("← Class", "Back to the class", () => choose(null, null));
  const steps = h(
    "div",
    { class: "sw-class-steps" },
    ...[back, name, lessons],
    button("◀", "Previous move", () => go(slider.valueAsNumber - 1)),
    slider,
    button("▶", "Next move", () => go(slider.valueAsNumber + 1)),
    count,
  );
  const classes = "sw-class tex2jax_ignore mathjax_ignore";
  el.append(h("div", { class: classes, lang: "en" }, stale, overview, steps));

  const show = () => {
    const [seen, chosen] = [model.get("overview"), model.get("chosen")];
    const isSwapped = el.matches(":focus-within") && overview.hidden !== !!chosen;
    summary.textContent = seen.summary;
    unread.textContent = seen.unread.join("\n");
    pupils.show(seen.pupils);
    wrong.show(seen.wrong);
    wrongHeading.hidden = !seen.wrong.length;
    [overview.hidden, steps.hidden] = [!!chosen, !chosen];
    if (isSwapped) {
      (chosen ? slider : el.querySelector("button"))?.focus({ preventScroll: true });
      el.scrollIntoView({ block: "start" });
    }
    if (!chosen) return;
    name.textContent = chosen.name;
    if (lessons.dataset.shown !== JSON.stringify(chosen.lessons)) {
      lessons.dataset.shown = JSON.stringify(chosen.lessons);
      lessons.replaceChildren(...chosen.lessons.map(([id, title]) => new Option(title, id)));
    }
    lessons.value = chosen.lesson;
    slider.max = String(chosen.length);
    if (!slider.matches(":active")) slider.valueAsNumber = chosen.step;
    count.textContent = `Move ${chosen.step} of ${chosen.length}`;
  };

  let askedAt: number | undefined;
  const answered = () => {
    askedAt = undefined;
    stale.textContent = "";
  };
  // One question at a time, so that they do not pile up behind a running cell.
  const timer = setInterval(() => {
    const waited = askedAt === undefined ? undefined : Date.now() - askedAt;
    if (waited !== undefined && waited >= PATIENCE) stale.textContent = STALE;
    if (waited !== undefined && waited < ASK_AGAIN) return;
    if (document.hidden || !el.isConnected) return;
    askedAt = Date.now();
    send({ type: "refresh" });
  }, ASK_EVERY);
  model.on("msg:custom", answered);
  model.on("change:overview", show);
  model.on("change:chosen", show);
  show();
  return () => {
    clearInterval(timer);
    model.off("msg:custom", answered);
    model.off("change:overview", show);
    model.off("change:chosen", show);
  };
}

export default { render };
