/** The menu's entries that open no panel. */

import type { Context } from "../context";
import type { Action } from "../input/keys";
import type { Layout } from "../layout/layout";
import { ICONS } from "./icons";
import type { Menu } from "./menu";

export function fillMenu(
  menu: Menu,
  { words: { tr }, learn }: Context,
  actions: Record<Action, () => void>,
  layout: Layout,
): void {
  const add = (place: number, name: string, icon: string, choose: () => void, only = "") =>
    menu.add({ place, name, icon, choose, only });
  // On a phone the toolbar has no room for these two.
  const narrow = "sw-not-in-review sw-only-narrow";
  add(10, tr("New game"), ICONS["New game"], actions.newGame, `sw-for-games ${narrow}`);
  add(20, tr("Restart"), ICONS.Restart, actions.restart, narrow);
  add(50, tr("Learn"), ICONS.Learn, learn);
  const fullScreen = add(90, tr("Full screen"), ICONS["Full screen"], actions.fullScreen);
  fullScreen.hidden = !document.fullscreenEnabled;
  menu.element.addEventListener("click", () => {
    fullScreen.ariaPressed = String(layout.isFullScreen);
  });
}
