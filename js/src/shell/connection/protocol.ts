/** The widget as the page sees it. What passes to and from Python is typed in generated.ts. */
import type { AnyModel } from "@anywidget/types";
import type { PageWords, Setting, Snapshot } from "./generated";

export type * from "./generated";

/** Names one physical card by where it lay at the start, which tells nothing of its face. */
export type CardId = number;

export const SWITCHES = [
  "four_color",
  "show_code",
  "coach",
  "compound",
  "expert_hints",
  "show_chance",
  "strict",
] as const;

export type Switch = (typeof SWITCHES)[number];

export interface Traits extends Record<Switch, boolean> {
  state: Snapshot;
  theme: "auto" | "light" | "dark";
  animate: boolean;
  disabled: boolean;
  toolbar: boolean;
  language: string;
  _words: PageWords;
  /** The snapshot of a lesson or a review that is shown in place of the game. */
  _overlay: Snapshot | null;
  _seen: number;
  /** The CSS class of its still picture. */
  _still?: string;
  /** The options that were set in Python. */
  _given: string[];
  /** Those that the player's journal has. */
  _settings: Partial<Record<Setting, unknown>>;
}

export type Model = AnyModel<Traits>;
