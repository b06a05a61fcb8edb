/** Makes a board's panels, gives them their menu entries, and opens and closes them. */

import type { Menu } from "../bars/menu";
import type { Snapshot } from "../connection/protocol";
import * as all from "./all";
import type { Panel, PanelContext } from "./panel";
import { Side } from "./side";

export interface PanelHost extends Omit<PanelContext, "open" | "close"> {
  /** A panel has opened or closed. */
  changed(): void;
  /** Brings the sheet into the window. */
  reveal(): void;
}

export class Panels {
  readonly side: Side;
  private readonly byName = new Map<string, Panel>();
  /** What last opened or closed each panel that does so by itself. */
  private readonly wanted = new Map<Panel, boolean>();

  constructor(
    private readonly host: PanelHost,
    menu: Menu,
  ) {
    const context = { ...host, open: this.open, close: (panel: Panel) => this.side.close(panel) };
    for (const [name, Kind] of Object.entries(all)) {
      const panel: Panel = new Kind(context);
      const entry = panel.menu;
      this.byName.set(name, panel);
      if (entry) menu.add({ name: panel.title, choose: () => this.open(name), ...entry });
    }
    this.side = new Side(host.words, [...this.byName.values()], (closed) => {
      closed?.closed?.();
      host.changed();
    });
  }

  /** Those that are open only for as long as the player wants them. */
  private get askedFor(): [string, Panel][] {
    return [...this.byName].filter(([, panel]) => panel.menu || !panel.isWanted);
  }

  get nameInFront(): string | undefined {
    return this.askedFor.find(([, panel]) => this.side.isInFront(panel))?.[0];
  }

  reopen(name = ""): void {
    const panel = this.byName.get(name);
    if (panel) this.side.open(panel);
  }

  closeAskedFor(except?: string): void {
    for (const [name, panel] of this.askedFor) if (name !== except) this.side.close(panel);
  }

  /** For a player who has asked for it. It replaces the last that was opened so. */
  readonly open = (name: string): void => {
    this.closeAskedFor(name);
    this.reopen(name);
    this.side.focus();
    this.host.reveal();
  };

  /** Whether the panel for that source of notices is in view beside the table. */
  shows(source: string): boolean {
    const has = (panel: Panel) => panel.sources?.includes(source) && this.side.isInFront(panel);
    return this.host.isWide() && [...this.byName.values()].some(has);
  }

  show(snapshot: Snapshot, busy: boolean): void {
    for (const panel of this.byName.values()) this.follow(panel, !!panel.isWanted?.(snapshot));
    for (const panel of this.byName.values()) panel.show?.(snapshot, busy);
  }

  private follow(panel: Panel, wanted: boolean): void {
    if (wanted === (this.wanted.get(panel) ?? false)) return;
    const front = this.nameInFront;
    this.wanted.set(panel, wanted);
    if (wanted) this.side.open(panel);
    else this.side.close(panel);
    if (front && front === panel.opensBehind) this.reopen(front);
  }
}
