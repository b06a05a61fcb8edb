/** What passes between the page and Python. See snapshot.py and commands.py for the other end. */
import type { AnyModel } from "@anywidget/types";

/** Names one physical card by where it lay at the start, which tells nothing of its face. */
export type CardId = number;

export interface Target {
  column: number;
  in_suit: boolean;
  /** Whether it takes several single moves to get there. */
  compound?: boolean;
}

export interface Card {
  id: CardId;
  /** Such as "7S"; absent while the card is face down. */
  face?: string;
  /** Present on a card that can be lifted: where it may go, best first. */
  targets?: Target[];
}

export interface PlaybackState {
  /** Null for a bot. */
  moves_left: number | null;
  paused: boolean;
  speed: number;
  speeds: number[];
}

export interface ModeRecord {
  suits: number;
  wins: number;
  best: number;
}

export interface ColumnMove {
  source: number;
  target: number;
  count: number;
}

/** A move to point out on the table. */
export type Pointed = ColumnMove | "deal";

export type NoticeAction =
  "undo" | "new_game" | "retry" | "next" | "real_game" | "leave" | "review" | "cancel" | "dismiss";

export interface Notice {
  kind: "won" | "stuck" | "disconnected" | "passed" | "slip" | "refusal" | "note";
  title: string;
  text: string;
  /** Whether `text` is a teacher's, in the lesson's language. */
  is_authored?: boolean;
  detail?: string;
  code?: string;
  stars?: number | null;
  /** The last is the one that is suggested. */
  actions: NoticeAction[];
}

export interface Lesson {
  id: string;
  title: string;
  chapter: string;
  number: number;
  language: string;
  prompt: string;
  /** Invites the pupil to try a forbidden move first. */
  trial: string | null;
  is_trying: boolean;
  example: string;
  tasks: { text: string; done: boolean }[];
  par: number;
  /** The most that it has earned. */
  stars: number;
  previous: string | null;
  next: string | null;
  arrow: Pointed | null;
  arrow_is_forbidden: boolean;
  notice: Notice | null;
}

export interface Chapter {
  title: string;
  lessons: Pick<Lesson, "id" | "title" | "language" | "stars">[];
}

export interface Remark {
  text: string;
  lesson: string;
}

export type Question = "can_win" | "show" | "review";

export type Switch = "four_color" | "show_code" | "coach" | "compound" | "expert_hints";

export interface Solver {
  /** How to install it, if it is not there. */
  missing: string | null;
  working_on: Question | "deal" | "watch" | null;
  text: string;
  /** The Python for a winnable deal that has just been made. */
  code: string | null;
  /** The last move count from which a review found a win, and the move that kept it, when there. */
  mark: number | null;
  arrow: Pointed | null;
}

export interface Snapshot {
  /** Goes up with each snapshot, and `revision` with each change to the game. */
  serial: number;
  revision: number;
  /** Goes up with each new game or restart. */
  round: number;
  /** The id of the command that made this change, if one did. */
  cause: string | null;
  suits: number;
  /** A string, because a seed may be too large for a number here. */
  seed: string | null;
  columns: Card[][];
  /** In dealing order. */
  stock: CardId[];
  can_deal: boolean;
  /** Each run from King to Ace. */
  completed: Card[][];
  /** How many runs the cards can make, with those completed. */
  runs: number;
  status: "playing" | "won" | "lost";
  /** Why the game cannot be won, in words. */
  dead_end: string | null;
  score: number;
  move_count: number;
  history_length: number;
  message: string;
  playback: PlaybackState | null;
  /** Why a bot stopped, or what the solver has dealt. */
  remark: string | null;
  /** Why the game, or the progress, is not being saved. */
  warning: string | null;
  /** For each suit mode that has been won on this widget. */
  record: ModeRecord[];
  solver: Solver;
  coach: Remark | null;
  /** Null on a `SpiderWidget`, and in a lesson that the coach opened. */
  course: { title: string; passed: number; length: number } | null;
  lesson: Lesson | null;
}

/** These need no revision, and wait in no queue. */
export type PlaybackCommand =
  | { type: "playback"; action: "pause" | "resume" | "step" | "stop" }
  | { type: "playback"; action: "speed"; speed: number };

export type Command =
  | { type: "move"; source: number; target: number; count: number | null }
  | { type: "send"; source: number; count: number | null }
  | {
      type:
        | "deal"
        | "undo"
        | "redo"
        | "restart"
        | "sync"
        | "map"
        | "real_game"
        | "cancel"
        | "watch";
    }
  | { type: "ask"; question: Question }
  | { type: "lesson"; lesson: string }
  | { type: "seek"; to: number }
  | { type: "new_game"; suits: number; seed: string; winnable: boolean }
  | { type: "hint"; index: number };

export interface Reply {
  id: string;
  /** The game's revision and the snapshot's serial, once the command was dealt with. */
  revision: number;
  serial: number;
  /** Seconds on the clock, as last reported by any view. */
  clock: number;
  /** A refusal code, "stale" or "bad_command". */
  error?: string;
  message?: string;
  /** The Python that does what the command did. */
  code?: string;
  /** The columns that a refusal is about. */
  columns?: number[];
  hint?: Pointed;
  /** The hinted move and the rest of its idea. */
  plan?: ColumnMove[];
  map?: Chapter[];
  /** The single moves of a compound move. */
  steps?: ColumnMove[];
}

export interface Traits {
  state: Snapshot;
  theme: "auto" | "light" | "dark";
  four_color: boolean;
  animate: boolean;
  show_code: boolean;
  coach: boolean;
  compound: boolean;
  expert_hints: boolean;
  /** The snapshot of a lesson that the coach has opened over the game. */
  _detour_state: Snapshot | null;
  _seen: number;
}

export type Model = AnyModel<Traits>;
