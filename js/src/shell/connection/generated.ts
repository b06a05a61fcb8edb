// Made by `python -m tools.protocol` from shapes.py and the features. Do not edit.

export interface Card {
  id: number;
  face?: string;
  targets?: Target[];
}

export interface SuitLeft {
  symbol: string;
  name: string;
  showing: number[];
  to_come: number[];
}

export interface CardsLeft {
  ranks: string[];
  suits: SuitLeft[];
  remarks: string[];
}

export interface ColumnMove {
  source: number;
  target: number;
  count: number;
}

export type Pointed = ColumnMove | "deal";

export type ArrowKind = "advice" | "forbidden";

export interface Looks {
  label: string;
  color: string | null;
  name: string;
}

export interface Lane {
  start: number;
  end: number;
  drop: number;
}

export interface Arrow {
  kind: ArrowKind;
  move: Pointed;
  looks?: Looks;
  lane?: Lane;
}

export interface Highlight {
  kind: "highlight";
  column: number;
  count: number;
  looks: Looks;
}

export type Mark = Arrow | Highlight;

export interface PageMessages {
  language: string;
  messages: Record<string, string[]>;
  forms: number[];
}

export type Mode = "game" | "lesson" | "review";

export type Opening = "show" | "watch" | "replay";

export type Search = "can_win" | "show" | "hindsight" | "deal" | "watch";

export type PlaybackAction = "pause" | "resume" | "step" | "stop" | "speed";

export type Setting = "theme" | "language" | "four_color" | "left_handed" | "coach" | "show_chance" | "compound" | "expert_hints";

export type NoticeKind = "won" | "stuck" | "passed" | "slip" | "refusal" | "note" | "warning";

export type Verdict = "good" | "inaccuracy" | "mistake" | "blunder";

export type Winner = "player" | "helped" | "solver" | "bot";

export type NoticeAction = "undo" | "new_game" | "retry" | "next" | "real_game" | "leave" | "cancel" | "dismiss" | "finish" | "go_back" | "stop" | "study" | "resume" | "review" | "take_back" | "worst_mistake" | "this_mistake" | "next_mistake" | "play_step" | "whole_plan" | "to_review" | "try_again" | "rejoin" | "show_plan" | "next_puzzle" | "next_exercise" | "show_answer" | "start_lessons" | "go_on_learning" | "reopen" | "play_here" | "set_aside" | "side_line" | "next_note" | "first_note" | "next_move" | "end_line" | "next_aim";

export interface Target {
  column: number;
  in_suit: boolean;
  compound?: boolean;
}

export interface PlaybackState {
  moves_left: number | null;
  paused: boolean;
  speed: number;
  speeds: number[];
}

export interface PastGame {
  key: string;
  started: number;
  suits: number;
  seed: string | null;
  player: "person" | "bot" | "shared";
  outcome: "won" | "lost" | "unfinished";
  is_unaided: boolean;
  is_strict: boolean;
  is_forfeited: boolean;
  score: number;
  moves: number;
  length: number;
  seconds: number;
}

export interface PlottedGame {
  score: number;
  won: boolean;
}

export interface ModeStats {
  suits: number;
  played: number;
  won: number;
  won_unaided: number;
  strict_played: number;
  strict_won: number;
  streak: number;
  best_streak: number;
  best_score: number | null;
  recent: PlottedGame[];
  losses: number[];
}

export interface GameList {
  advice: string;
  lesson: string | null;
  games: PastGame[];
  forgotten: string[];
  has_more: boolean;
  current: string;
  not_in_file: string[];
  stats: ModeStats[];
  where: string;
}

export interface Notice {
  kind: NoticeKind;
  title: string;
  text: string;
  actions: NoticeAction[];
  is_authored?: boolean;
  detail?: string;
  code?: string;
  stars?: number;
  key?: string;
}

export interface Task {
  text: string;
  done: boolean;
}

export interface LessonEntry {
  id: string;
  title: string;
  language: string;
  stars: number;
}

export interface MapEntry {
  id: string;
  title: string;
  language: string;
  stars: number;
  par: number;
  suits: number;
  was_tried: boolean;
}

export interface LessonState {
  id: string;
  title: string;
  language: string;
  stars: number;
  kind: "lesson" | "puzzle" | "practice";
  chapter: string;
  number: number;
  prompt: string;
  trial: string | null;
  is_trying: boolean;
  example: string;
  tasks: Task[];
  par: number;
  previous: string | null;
  next: string | null;
  notice: Notice | null;
}

export interface Chapter {
  title: string;
  lessons: MapEntry[];
}

export interface PracticeOffer {
  text: string;
  is_due: boolean;
  puzzle: string | null;
}

export interface LearnState {
  title: string;
  lessons: Chapter[];
  next_lesson: string | null;
  puzzles: Chapter[];
  next_puzzle: string;
  practice: PracticeOffer | null;
}

export interface Code {
  earlier: number;
  text: string;
}

export interface CourseState {
  title: string;
  passed: number;
  length: number;
  deal: string | null;
}

export interface Remark {
  text: string;
  lesson?: string;
  take_back_to?: number;
}

export interface ChartPoint {
  position: number;
  key: number;
  mistake: number;
  chance: number;
  loss: number;
  verdict: Verdict;
}

export interface Mistake {
  verdict: Verdict;
  name: string;
  text: string;
}

export interface Showing {
  position: number;
  text: string;
}

export interface AnalysisState {
  is_working: boolean;
  text: string;
  caveats: string[];
  showings: Showing[];
  has_rematch: boolean;
  points: ChartPoint[];
  mistakes: Mistake[];
  here: number;
}

export interface ReviewState {
  about: string;
  parted: number;
  play_on: string | null;
  notice: Notice | null;
  lesson: string | null;
  last_win: number | null;
  winner: Winner | null;
  analysis: AnalysisState;
}

export interface PlayState {
  seconds: number;
  is_strict: boolean;
  winner: Winner | null;
  stats: ModeStats | null;
  coach: Remark | null;
}

export interface MeterState {
  text: string;
  chance: number | null;
  is_working: boolean;
  missing: string | null;
}

export interface SolverState {
  offered: boolean;
  missing: string | null;
  working_on: Search | null;
  text: string;
}

export interface TableState {
  revision: number;
  round: number;
  suits: number;
  seed: string | null;
  columns: Card[][];
  stock: number[];
  can_deal: boolean;
  completed: Card[][];
  runs: number;
  status: "playing" | "won" | "lost";
  dead_end: string | null;
  moves_to_finish: number;
  score: number;
  move_count: number;
  history_length: number;
  message: string;
}

export interface Snapshot {
  revision: number;
  round: number;
  suits: number;
  seed: string | null;
  columns: Card[][];
  stock: number[];
  can_deal: boolean;
  completed: Card[][];
  runs: number;
  status: "playing" | "won" | "lost";
  dead_end: string | null;
  moves_to_finish: number;
  score: number;
  move_count: number;
  history_length: number;
  message: string;
  mode: Mode;
  overlay: number;
  serial: number;
  cause: string | null;
  under_way: boolean;
  is_outdated: boolean;
  code: Code | null;
  playback: PlaybackState | null;
  remark: string | null;
  output: string;
  marks: Mark[];
  caption: string;
  hears_clicks: boolean;
  warnings: Notice[];
  notices: Record<string, Notice>;
  solver: SolverState;
  meter: MeterState | null;
  play: PlayState | null;
  review: ReviewState | null;
  lesson: LessonState | null;
  course: CourseState | null;
}

export interface NamedLanguage {
  tag: string;
  name: string;
}

export interface PageWords {
  language: string;
  messages: Record<string, string[]>;
  forms: number[];
  languages: NamedLanguage[];
  rules: string[];
}

export interface Download {
  name: string;
  type: string;
  text: string;
}

export interface Answer {
  error?: string;
  message?: string;
  columns?: number[];
  hint?: Pointed;
  plan?: ColumnMove[];
  data?: unknown;
  steps?: ColumnMove[];
}

export interface Reply {
  error?: string;
  message?: string;
  columns?: number[];
  hint?: Pointed;
  plan?: ColumnMove[];
  data?: unknown;
  steps?: ColumnMove[];
  id: string | null;
  revision: number;
  serial: number;
  clock: number | null;
}

export type Command =
  | { type: "bring_back"; key: string; limit: number }
  | { type: "can_win" }
  | { type: "cancel" }
  | { type: "cards_left" }
  | { type: "click"; column: number | null; count: number }
  | { type: "deal" }
  | { type: "deal_winnable"; suits: number }
  | { type: "dismiss_earlier" }
  | { type: "download"; what: "page" | "picture" }
  | { type: "download_review" }
  | { type: "earlier_code" }
  | { type: "finish" }
  | { type: "forget"; key: string; limit: number }
  | { type: "hindsight" }
  | { type: "hint"; index: number }
  | { type: "learn" }
  | { type: "leave" }
  | { type: "lesson"; lesson?: string | null }
  | { type: "list_games"; limit: number; is_opening?: boolean }
  | { type: "look"; to: number }
  | { type: "mistake"; number?: number | null }
  | { type: "move"; source: number; target: number; count: number | null }
  | { type: "new_game"; suits: number; seed: string; daily?: boolean }
  | { type: "next_aim" }
  | { type: "next_exercise" }
  | { type: "next_mistake" }
  | { type: "next_note" }
  | { type: "open_text"; text: string }
  | { type: "play_on" }
  | { type: "play_step" }
  | { type: "playback"; action: PlaybackAction; speed?: number }
  | { type: "practise" }
  | { type: "real_game" }
  | { type: "redo" }
  | { type: "remember"; name: Setting; value: string | boolean; is_choice: boolean }
  | { type: "reopen" }
  | { type: "restart" }
  | { type: "resume"; key: string }
  | { type: "review"; key?: string | null; opening?: Opening | null }
  | { type: "seek"; to: number }
  | { type: "send"; source: number; count: number | null }
  | { type: "set_aside" }
  | { type: "share" }
  | { type: "show" }
  | { type: "show_plan" }
  | { type: "side_line" }
  | { type: "study"; lesson: string }
  | { type: "sync"; seen?: number }
  | { type: "try_again" }
  | { type: "undo" }
  | { type: "watch" }
  | { type: "watch_rematch" }
  | { type: "whole_plan" };

export interface Gives {
  bring_back: GameList;
  cards_left: CardsLeft;
  download: Download;
  download_review: Download;
  earlier_code: Code;
  forget: GameList;
  learn: LearnState;
  list_games: GameList;
  share: string;
}

export const MOVE_NO_CARDS: string[] = ["bring_back", "can_win", "cancel", "cards_left", "click", "dismiss_earlier", "download", "download_review", "earlier_code", "forget", "hindsight", "hint", "learn", "leave", "list_games", "next_aim", "next_exercise", "playback", "practise", "remember", "review", "set_aside", "share", "show", "side_line", "study", "sync", "watch"];
