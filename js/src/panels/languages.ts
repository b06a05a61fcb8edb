/** The dialog that offers each language by its own name. */

import type { Context } from "../context";
import { button, h } from "../dom";
import type { Dialogs } from "./dialogs";

export function chooseLanguage(dialogs: Dialogs, { model, words, setLanguage }: Context): void {
  const { tr } = words;
  const buttons = model.get("_words").languages.map(({ tag, name }) => {
    const choice = button(name, () => {
      dialogs.close();
      setLanguage(tag);
    });
    choice.lang = tag;
    choice.ariaPressed = String(tag === words.language);
    return choice;
  });
  const list = h("div", { class: "sw-languages" }, ...buttons);
  dialogs.open(tr("Language"), [list, dialogs.choices(tr("Close"))]);
  buttons.find(({ lang }) => lang === words.language)?.focus({ preventScroll: true });
}
