/** The player's settings. What is given in Python wins, then the journal, and then the browser. */

import type { Model, Setting } from "./connection/protocol";

const KEY = "spider-widget-settings";
const SWITCHES = [
  "four_color",
  "left_handed",
  "coach",
  "show_chance",
  "compound",
  "expert_hints",
] as const;
export const THEMES = ["auto", "light", "dark"] as const;

type Settings = Partial<Record<Setting, unknown>>;

/** For a page that may not store anything. */
let unstored: Settings = {};

function inBrowser(): Settings {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return unstored;
  }
}

/** All but `left_handed`, which only the page needs, are traits too. */
export function remembered(model: Model): Settings {
  return { ...inBrowser(), ...model.get("_settings") };
}

/** The browser has them too, for the boards that have no journal. */
export function remember(model: Model, name: Setting, value: string | boolean): void {
  unstored = { ...inBrowser(), [name]: value };
  try {
    localStorage.setItem(KEY, JSON.stringify(unstored));
  } catch {
    // It lasts as long as the page.
  }
  tellPython(() => model.send({ type: "remember", name, value, is_choice: true }));
}

/** Gives a new board, and its journal, the settings that only the browser has. */
export function recall(model: Model): void {
  if (model.get("disabled")) return;
  const settings = inBrowser();
  const allowed: [Setting, readonly unknown[]][] = [
    ["theme", THEMES],
    ["language", model.get("_words").languages.map(({ tag }) => tag)],
    ...SWITCHES.map((name): [Setting, boolean[]] => [name, [true, false]]),
  ];
  for (const [name, values] of allowed) {
    const value = settings[name];
    if (!values.includes(value) || name in (model.get("_settings") ?? {})) continue;
    if (
      name !== "left_handed" &&
      value !== model.get(name) &&
      !model.get("_given").includes(name)
    ) {
      model.set(name, value as never);
      tellPython(() => model.save_changes());
    }
    tellPython(() => model.send({ type: "remember", name, value, is_choice: false }));
  }
}

export function tellPython(send: () => void): void {
  try {
    send();
  } catch {
    // There is no kernel, which the board finds out for itself.
  }
}
