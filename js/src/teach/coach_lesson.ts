/** Shows the coach's lesson, or a decision to try again, on a board in place of the game's. */
import type { Board } from "../board";
import type { Command, Model } from "../connection/protocol";

type MakeBoard = (model: Model, signal: AbortSignal) => Board;

/** The same widget, with the lesson's snapshot as its state and its commands addressed to it. */
function lessonModel(model: Model): Model {
  const event = (name: string) => name.replace(/^change:state$/, "change:_coach_lesson");
  return {
    get: (name: string) => model.get(name === "state" ? "_coach_lesson" : (name as "state")),
    set: (name, value) => model.set(name, value),
    save_changes: () => model.save_changes(),
    on: (name: string, callback: () => void) => model.on(event(name), callback),
    off: (name: string, callback: () => void) => model.off(event(name), callback),
    // Leaving, or going on to another decision, is for the game's own board.
    send: (command: Command) =>
      model.send(
        ["coach_lesson", "try_again"].includes(command.type)
          ? command
          : { ...command, board: "coach_lesson" },
      ),
    widget_manager: model.widget_manager,
  } as Model;
}

/** Returns a function that gives the board in front. */
export function followCoachLessons(
  model: Model,
  main: Board,
  make: MakeBoard,
  signal: AbortSignal,
) {
  let open: { id: string; board: Board; life: AbortController } | undefined;
  const follow = () => {
    const id = model.get("_coach_lesson")?.lesson?.id;
    if (id === open?.id) return;
    const hadFocus = (open?.board ?? main).hasFocus;
    open?.life.abort();
    open = undefined;
    main.hidden = id !== undefined;
    if (id !== undefined) {
      const life = new AbortController();
      open = { id, life, board: make(lessonModel(model), life.signal) };
    }
    if (!hadFocus) return;
    (open?.board ?? main).focus();
    open?.board.showFromTop();
  };
  model.on("change:_coach_lesson", follow);
  signal.addEventListener("abort", () => {
    model.off("change:_coach_lesson", follow);
    open?.life.abort();
  });
  follow();
  return () => open?.board ?? main;
}
