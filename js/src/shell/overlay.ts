/** Shows a lesson or a review on a board in place of the game's. */
import type { Board } from "./board";
import type { Command, Model } from "./connection/protocol";

type MakeBoard = (model: Model, signal: AbortSignal) => Board;

/** The same widget, with the overlay's snapshot as its state and its commands addressed to it. */
function overlayModel(model: Model): Model {
  const event = (name: string) => name.replace(/^change:state$/, "change:_overlay");
  return {
    get: (name: string) => model.get(name === "state" ? "_overlay" : (name as "state")),
    set: (name, value) => model.set(name, value),
    save_changes: () => model.save_changes(),
    on: (name: string, callback: () => void) => model.on(event(name), callback),
    off: (name: string, callback: () => void) => model.off(event(name), callback),
    send: (command: Command) => model.send({ ...command, board: "overlay" }),
    widget_manager: model.widget_manager,
  } as Model;
}

/** Returns a function that gives the board in front. */
export function followOverlays(model: Model, main: Board, make: MakeBoard, signal: AbortSignal) {
  let open: { id: number; board: Board; life: AbortController } | undefined;
  const follow = () => {
    const id = model.get("_overlay")?.overlay;
    if (id === open?.id) return;
    const hadFocus = (open?.board ?? main).hasFocus;
    open?.life.abort();
    open = undefined;
    main.hidden = id !== undefined;
    if (id !== undefined) {
      const life = new AbortController();
      open = { id, life, board: make(overlayModel(model), life.signal) };
    }
    if (!hadFocus) return;
    (open?.board ?? main).focus();
    open?.board.showFromTop();
  };
  model.on("change:_overlay", follow);
  signal.addEventListener("abort", () => {
    model.off("change:_overlay", follow);
    open?.life.abort();
  });
  follow();
  return () => open?.board ?? main;
}
