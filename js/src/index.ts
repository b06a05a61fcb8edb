import type { RenderProps } from "@anywidget/types";
import { Board } from "./board";
import type { Model, Traits } from "./connection/protocol";
import { followCoachLessons } from "./teach/coach_lesson";

function render({ model, el }: RenderProps<Traits>): () => void {
  const life = new AbortController();
  el.classList.add("sw-host");
  const make = (source: Model, signal: AbortSignal) => new Board(source, el, signal);
  followCoachLessons(model, make(model, life.signal), make, life.signal);
  return () => life.abort();
}

export default { render };
