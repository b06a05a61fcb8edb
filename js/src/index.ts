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
  followCoachLessons(model, make(model, life.signal), make, life.signal);
  return () => life.abort();
}

export default { render };
