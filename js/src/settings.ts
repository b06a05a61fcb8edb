/** The player's settings, which the browser remembers. What is given in Python wins. */

import type { Model } from "./connection/protocol";

const KEY = "spider-widget-settings";
const SWITCHES = ["four_color", "coach", "show_chance", "compound", "expert_hints"] as const;
export const THEMES = ["auto", "light", "dark"] as const;

/** All but `left_handed`, which only the page knows of, are traits. */
export type Setting = (typeof SWITCHES)[number] | "theme" | "language" | "left_handed";
type Settings = Partial<Record<Setting, unknown>>;

/** For a page that may not store anything. */
let unstored: Settings = {};

export function remembered(): Settings {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return unstored;
  }
}

export function remember(name: Setting, value: string | boolean): void {
  unstored = { ...remembered(), [name]: value };
  try {
    localStorage.setItem(KEY, JSON.stringify(unstored));
  } catch {
    // It lasts as long as the page.
  }
}

/** Gives a new board the settings that Python left open. */
export function recall(model: Model): void {
  if (model.get("disabled")) return;
  const settings = remembered();
  const allowed: [Exclude<Setting, "left_handed">, readonly unknown[]][] = [
    ["theme", THEMES],
    ["language", model.get("_words").languages.map(({ tag }) => tag)],
    ...SWITCHES.map((name): [typeof name, boolean[]] => [name, [true, false]]),
  ];
  const changes = allowed.filter(
    ([name, values]) =>
      values.includes(settings[name]) &&
      settings[name] !== model.get(name) &&
      !model.get("_given").includes(name),
  );
  for (const [name] of changes) model.set(name, settings[name] as never);
  try {
    if (changes.length) model.save_changes();
  } catch {
    // There is no kernel, which the board finds out for itself.
  }
}
