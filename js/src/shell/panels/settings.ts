/** The panel of settings. */

import { ICONS } from "../bars/icons";
import type { Setting } from "../connection/protocol";
import type { Context } from "../context";
import { button, h } from "../dom";
import { remembered, THEMES } from "../settings";
import { offer, type Panel } from "./panel";

export class Settings implements Panel {
  readonly title: string;
  readonly element: HTMLElement;
  readonly menu = { icon: ICONS.Settings, place: 80 };
  private readonly updates: (() => void)[] = [];

  constructor(private readonly context: Context) {
    const { tr, trAs } = context.words;
    this.title = tr("Settings");
    const languages = context.model.get("_words").languages.map(({ tag, name }) => {
      const choice = this.choice("language", tag, name);
      choice.lang = tag;
      return choice;
    });
    const themes = [trAs("theme", "Automatic"), trAs("theme", "Light"), trAs("theme", "Dark")];
    const expert = "sw-for-solver";
    this.element = h(
      "div",
      { class: "sw-settings" },
      offer(tr("Language"), languages),
      offer(
        tr("Theme"),
        THEMES.map((theme, n) => this.choice("theme", theme, themes[n] ?? "")),
      ),
      this.tick("four_color", tr("Four colours"), tr("Blue diamonds and green clubs")),
      this.tick("left_handed", tr("Left-handed"), tr("The stock is on the left")),
      this.tick("coach", tr("Coach"), tr("Explains a refused move, and points out mistakes")),
      this.tick("show_chance", tr("Win chance"), tr("Shows your chance as you play"), expert),
      this.tick(
        "compound",
        tr("Compound moves"),
        tr("Drop a mixed-suit sequence, and its single moves are made for you"),
      ),
      this.tick(
        "expert_hints",
        tr("Expert advice"),
        tr("Hints and the coach follow the expert"),
        expert,
      ),
    );
  }

  show(): void {
    for (const update of this.updates) update();
  }

  private value(name: Setting): unknown {
    const { model } = this.context;
    return name === "left_handed" ? remembered(model)[name] : model.get(name);
  }

  private choice(name: Setting, value: string, label: string): HTMLElement {
    const element = button(label, () => this.context.choose(name, value));
    this.updates.push(() => {
      element.ariaPressed = String(this.value(name) === value);
    });
    return element;
  }

  private tick(name: Setting, label: string, about: string, only = ""): HTMLElement {
    const box = h("input", { type: "checkbox", "data-option": name });
    box.addEventListener("change", () => this.context.choose(name, box.checked));
    this.updates.push(() => {
      box.checked = this.value(name) === true;
    });
    const attributes = { class: `sw-tick ${only}` };
    return h("label", attributes, box, h("span", {}, label), h("small", {}, about));
  }
}
