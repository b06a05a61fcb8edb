/** What is in the menu. */

import type { Switch } from "../connection/protocol";
import type { Context } from "../context";
import type { Action } from "../input/keys";
import type { InSight } from "../layout/in_sight";
import type { Layout } from "../layout/layout";
import type { Dialogs } from "../panels/dialogs";
import { chooseLanguage } from "../panels/languages";
import type { Panels } from "../panels/panels";
import { ICONS } from "./icons";
import type { Menu } from "./menu";

interface Parts {
  actions: Record<Action, () => void>;
  dialogs: Dialogs;
  panels: Panels;
  layout: Layout;
  inSight: InSight;
}

/** Returns the item for a bot's output, which is not always there. */
export function fillMenu(menu: Menu, context: Context, parts: Parts): HTMLElement {
  const { actions, dialogs, panels, layout, inSight } = parts;
  const { tr } = context.words;
  const option = (name: string, icon: string, option: Switch, only = "") => {
    const toggle = () => {
      context.toggle(option);
      inSight.reveal({ sheet: option === "show_code" });
    };
    menu.add(name, icon, toggle, only).dataset.option = option;
  };
  const inGame = "sw-for-games sw-not-in-review";
  menu.add(tr("New game"), ICONS["New game"], actions.newGame, `${inGame} sw-only-narrow`);
  menu.add(tr("Restart"), ICONS.Restart, actions.restart, "sw-not-in-review sw-only-narrow");
  menu.add(
    tr("Review this game"),
    ICONS.Review,
    () => panels.openReview(),
    "sw-for-games sw-for-solver",
  );
  const help = `${inGame} sw-not-strict`;
  menu.add(tr("Assistance"), ICONS.Assistance, () => panels.open(panels.assistance), help);
  menu.add(tr("Learn"), ICONS.Coach, () => context.ask({ type: "learn" }));
  menu.add(tr("My games"), ICONS["My games"], () => panels.open(panels.games), "sw-not-in-overlay");
  option(tr("Coach"), ICONS.Coach, "coach", help);
  option(
    tr("Win chance"),
    ICONS["Win chance"],
    "show_chance",
    "sw-for-games sw-for-solver sw-not-strict",
  );
  option(tr("Show Python"), ICONS["Show Python"], "show_code");
  option(tr("Four colours"), ICONS["Four colours"], "four_color");
  menu.add(tr("Rules and keys"), ICONS["Rules and keys"], actions.help);
  menu.add(tr("Language"), ICONS.Language, () => chooseLanguage(dialogs, context));
  const fullScreen = menu.add(tr("Full screen"), ICONS["Full screen"], actions.fullScreen);
  fullScreen.hidden = !document.fullscreenEnabled;
  menu.element.addEventListener("click", () => {
    fullScreen.ariaPressed = String(layout.isFullScreen);
  });
  return menu.add(tr("Bot output"), ICONS["Bot output"], () => panels.open(panels.output));
}
