import type { RenderProps } from "@anywidget/types";
import { Board } from "./shell/board";
import type { Model, Traits } from "./shell/connection/protocol";
import { isAlone, keepInWindow } from "./shell/host";
import { DoubleClicks } from "./shell/input/double_click";
import { followOverlays } from "./shell/overlay";
import { recall } from "./shell/settings";
import { keepStill } from "./shell/stills";

function render({ model, el }: RenderProps<Traits>): () => void {
  const life = new AbortController();
  el.classList.add("sw-host");
  const clicks = new DoubleClicks(el, life.signal);
  const make = (source: Model, signal: AbortSignal) => new Board(source, el, clicks, signal);
  let shown: { language: string; life: AbortController; inFront: () => Board } | undefined;
  // Each part takes its words when it is made, so another language takes other boards.
  const show = () => {
    const { language } = model.get("_words");
    if (language === shown?.language) return;
    const place = shown?.inFront().place;
    shown?.life.abort();
    const boards = new AbortController();
    const inFront = followOverlays(model, make(model, boards.signal), make, boards.signal);
    shown = { language, life: boards, inFront };
    if (place) inFront().returnTo(place);
  };
  keepStill(model, el, life.signal);
  recall(model);
  model.on("change:_words", show);
  show();
  if (isAlone(el)) shown?.inFront().focus();
  keepInWindow(el, life.signal);
  return () => {
    model.off("change:_words", show);
    shown?.life.abort();
    life.abort();
  };
}

export default { render };
