/** What is in the menu. */

import type { Context } from "../context";
import type { Action } from "../input/keys";
import type { Layout } from "../layout/layout";
import type { Panels } from "../panels/panels";
import { ICONS } from "./icons";
import type { Menu } from "./menu";

interface Parts {
  actions: Record<Action, () => void>;
  panels: Panels;
  layout: Layout;
}

export function fillMenu(menu: Menu, context: Context, { actions, panels, layout }: Parts): void {
  const { tr } = context.words;
  const inGame = "sw-for-games sw-not-in-review";
  // On a phone the toolbar has no room for these two.
  menu.add(tr("New game"), ICONS["New game"], actions.newGame, `${inGame} sw-only-narrow`);
  menu.add(tr("Restart"), ICONS.Restart, actions.restart, "sw-not-in-review sw-only-narrow");
  const review = () => panels.openReview();
  menu.add(tr("Review this game"), ICONS.Review, review, "sw-for-games sw-for-solver");
  const help = () => panels.open(panels.assistance);
  menu.add(tr("Help"), ICONS.Help, help, `${inGame} sw-not-strict sw-for-solver`);
  menu.add(tr("Learn"), ICONS.Learn, () => context.ask({ type: "learn" }));
  menu.add(tr("My games"), ICONS["My games"], () => panels.open(panels.games), "sw-not-in-overlay");
  menu.add(tr("Share or open"), ICONS.Share, () => panels.open(panels.share));
  menu.add(tr("Settings"), ICONS.Settings, () => panels.open(panels.settings));
  const fullScreen = menu.add(tr("Full screen"), ICONS["Full screen"], actions.fullScreen);
  fullScreen.hidden = !document.fullscreenEnabled;
  menu.element.addEventListener("click", () => {
    fullScreen.ariaPressed = String(layout.isFullScreen);
  });
}
