import type { RenderProps } from "@anywidget/types";
import { Board } from "./board";
import type { Model, Traits } from "./connection/protocol";
import { DoubleClicks } from "./input/double_click";
import { followCoachLessons } from "./teach/coach_lesson";

function render({ model, el }: RenderProps<Traits>): () => void {
  const life = new AbortController();
  el.classList.add("sw-host");
  const clicks = new DoubleClicks(el, life.signal);
  const make = (source: Model, signal: AbortSignal) => new Board(source, el, clicks, signal);
  let shown: { language: string; life: AbortController } | undefined;
  // Each part takes its words when it is made, so another language takes other boards.
  const show = () => {
    const { language } = model.get("_words");
    if (language === shown?.language) return;
    const hadFocus = el.matches(":focus-within");
    shown?.life.abort();
    shown = { language, life: new AbortController() };
    const { signal } = shown.life;
    const inFront = followCoachLessons(model, make(model, signal), make, signal);
    if (hadFocus) inFront.focus();
  };
  model.on("change:_words", show);
  show();
  return () => {
    model.off("change:_words", show);
    shown?.life.abort();
    life.abort();
  };
}

export default { render };
