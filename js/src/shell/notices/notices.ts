/** Puts each notice in its own panel if that is beside the table, or else in the message bar. */

import type { Notice, NoticeAction } from "../connection/protocol";
import type { Words } from "../words";
import { NoticeView, type Posted } from "./notice_view";

export type NoticeActions = Record<NoticeAction, (source: string) => void>;

interface Placed extends Posted {
  key: string;
  isClosed: boolean;
}

export class Notices {
  /** It shows the newest notice. Closing that uncovers the one before. */
  readonly inBar: NoticeView;
  readonly homes: Record<"assistance" | "coach" | "lesson" | "review", NoticeView>;
  /** By source, oldest first. */
  private readonly entries = new Map<string, Placed>();

  /** `isAtHand` tells whether a source's own panel can show it. */
  constructor(
    words: Words,
    private readonly actions: NoticeActions,
    private readonly isAtHand: (source: string, notice: Notice) => boolean,
    private readonly changed: (view: NoticeView) => void,
    private readonly say: (message: string) => void,
  ) {
    const view = () => new NoticeView(words);
    this.inBar = view();
    this.homes = { assistance: view(), coach: view(), lesson: view(), review: view() };
  }

  show(notices: Record<string, Notice | null | undefined>, language = ""): void {
    for (const source of new Set([...Object.keys(notices), ...this.entries.keys()])) {
      const notice = notices[source];
      const key = JSON.stringify(notice);
      if (notice && key === this.entries.get(source)?.key) continue;
      this.entries.delete(source);
      const act = (action: NoticeAction) => this.act(source, action);
      const { say } = this;
      if (notice)
        this.entries.set(source, { source, notice, language, act, say, key, isClosed: false });
    }
    this.place();
  }

  /** Makes the source's next notice count as new, even if its words are the same. */
  forget(source: string): void {
    this.entries.delete(source);
  }

  /** Closes one notice. Returns whether there was any. */
  closeOne(): boolean {
    return [this.inBar, ...Object.values(this.homes)].some((view) => view.close());
  }

  private act(source: string, action: NoticeAction): void {
    const entry = this.entries.get(source);
    // A board that cannot be played must go on saying why.
    if (entry && action === "dismiss" && source !== "link") entry.isClosed = true;
    this.actions[action](source);
    this.place();
  }

  private place(): void {
    const open = [...this.entries.values()].filter(({ isClosed }) => !isClosed);
    const atHome = open.filter(({ source, notice }) => this.isAtHand(source, notice));
    for (const [name, view] of Object.entries(this.homes)) {
      if (view.show(atHome.find(({ source }) => source === name))) this.changed(view);
    }
    if (this.inBar.show(open.findLast((entry) => !atHome.includes(entry))))
      this.changed(this.inBar);
  }
}
