/** Shows the coach's lesson on a board of its own, in place of the game's, until it is left. */
import type { Board } from "../board";
import type { Model } from "../connection/protocol";

type MakeBoard = (model: Model, signal: AbortSignal) => Board;

/** The same widget, with the lesson's snapshot as its state and its commands wrapped. */
function lessonModel(model: Model): Model {
  const event = (name: string) => name.replace(/^change:state$/, "change:_detour_state");
  return {
    get: (name: string) => model.get(name === "state" ? "_detour_state" : (name as "state")),
    set: (name, value) => model.set(name, value),
    save_changes: () => model.save_changes(),
    on: (name: string, callback: () => void) => model.on(event(name), callback),
    off: (name: string, callback: () => void) => model.off(event(name), callback),
    send: (command: { type: string }) =>
      model.send(command.type === "detour" ? command : { type: "detour", command }),
    widget_manager: model.widget_manager,
  } as Model;
}

export function followCoachLessons(
  model: Model,
  main: Board,
  make: MakeBoard,
  signal: AbortSignal,
) {
  let open: { id: string; board: Board; life: AbortController } | undefined;
  const follow = () => {
    const id = model.get("_detour_state")?.lesson?.id;
    if (id === open?.id) return;
    const hadFocus = (open?.board ?? main).hasFocus;
    open?.life.abort();
    open = undefined;
    main.hidden = id !== undefined;
    if (id !== undefined) {
      const life = new AbortController();
      open = { id, life, board: make(lessonModel(model), life.signal) };
    }
    if (hadFocus) (open?.board ?? main).focus();
  };
  model.on("change:_detour_state", follow);
  signal.addEventListener("abort", () => {
    model.off("change:_detour_state", follow);
    open?.life.abort();
  });
  follow();
}
