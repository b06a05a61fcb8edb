/** What a panel is, and what it may ask of the board. `all.ts` lists them. */

import type { Snapshot } from "../connection/protocol";
import type { Context } from "../context";
import { h } from "../dom";
import type { Notices } from "../notices/notices";

export interface MenuEntry {
  icon: string;
  /** Entries are in the order of these numbers. */
  place: number;
  /** By default, the panel's title. */
  name?: string;
  /** Classes that say where it shows. */
  only?: string;
  /** By default, it opens the panel. */
  choose?(): void;
}

export interface Panel {
  title: string;
  element: HTMLElement;
  menu?: MenuEntry;
  /** The sources of the notices that it shows, when it is in front. */
  sources?: string[];
  /** It is given every snapshot. While `busy`, that is behind the player. */
  show?(snapshot: Snapshot, busy: boolean): void;
  /** If it has this, it opens and closes by itself as the answer changes. */
  isWanted?(snapshot: Snapshot): boolean;
  /** The panel that stays in front if this one opens by itself. */
  opensBehind?: string;
  /** The player has closed it. */
  closed?(): void;
}

export interface PanelContext extends Context {
  notices: Notices;
  /** Whether panels are beside the table. If not, one is a sheet over it. */
  isWide(): boolean;
  /** Brings the cards into the window, with the words about them. */
  showFromTop(): void;
  /** For a player who has asked for it, by its name in `all.ts`. */
  open(panel: string): void;
  close(panel: Panel): void;
}

export function offer(label: string, buttons: HTMLElement[]): HTMLElement {
  const attributes = { class: "sw-offer", role: "group", "aria-label": label };
  return h("div", attributes, h("small", {}, label), ...buttons);
}
