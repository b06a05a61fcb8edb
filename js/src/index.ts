import type { RenderProps } from "@anywidget/types";
import { Board } from "./board";
import type { Traits } from "./protocol";

function render({ model, el }: RenderProps<Traits>): () => void {
  const life = new AbortController();
  el.classList.add("sw-host");
  new Board(model, el, life.signal);
  return () => life.abort();
}

export default { render };
