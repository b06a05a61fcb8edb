/** One view of the widget: joins the table, the bars, the panels and the player's hands to the link. */

import { Learn } from "../screens/lesson/learn";
import { lessonActions, Teaching } from "../screens/lesson/teaching";
import { playActions } from "../screens/play/actions";
import { NewGame } from "../screens/play/new_game";
import { winTitle } from "../screens/play/notices";
import { confirmLeaving, endsStrictGame } from "../screens/play/strict";
import { practiceActions } from "../screens/practice/practice";
import { reviewActions } from "../screens/review/actions";
import { ReviewBar } from "../screens/review/bar";
import { Highlights } from "../table/highlights";
import { Marks } from "../table/marks";
import { Table } from "../table/table";
import { Clock } from "./bars/clock";
import { Menu } from "./bars/menu";
import { fillMenu } from "./bars/menu_items";
import { MessageBar } from "./bars/message_bar";
import { PlaybackControls } from "./bars/playback";
import { Timeline } from "./bars/timeline";
import { Toolbar } from "./bars/toolbar";
import { Link, type LinkListener } from "./connection/link";
import type {
  Command,
  Gives,
  Model,
  Reply,
  Setting,
  Snapshot,
  Switch,
  Traits,
} from "./connection/protocol";
import { groupAt, type Intent, locate } from "./connection/scene";
import type { Context } from "./context";
import { h } from "./dom";
import { isAlone, isReactiveHost } from "./host";
import { Cursor } from "./input/cursor";
import type { DoubleClicks } from "./input/double_click";
import { keepFocus } from "./input/focus";
import { listenToKeys } from "./input/keyboard";
import type { Action } from "./input/keys";
import { Pointer } from "./input/pointer";
import { followAppearance } from "./layout/appearance";
import { InSight } from "./layout/in_sight";
import { Layout } from "./layout/layout";
import { Narrator } from "./narrator";
import type { NoticeView } from "./notices/notice_view";
import { type NoticeActions, Notices } from "./notices/notices";
import { noticesFor } from "./notices/sources";
import { Dialogs } from "./panels/dialogs";
import { Panels } from "./panels/panels";
import { remember, remembered } from "./settings";
import { Words } from "./words";

/** Where a player is on a board, for the board that replaces it. */
interface Place {
  hasFocus: boolean;
  panel?: string;
}

export class Board implements LinkListener, Context {
  readonly words: Words;
  private readonly root = h("div", { class: "sw-board", role: "group", tabindex: "-1" });
  private readonly table: Table;
  private readonly marks: Marks;
  private readonly highlights: Highlights;
  private readonly playback: PlaybackControls;
  private readonly timeline: Timeline;
  private readonly link: Link;
  private readonly timer: Clock;
  private readonly menu: Menu;
  private readonly toolbar: Toolbar;
  private readonly notices: Notices;
  private readonly messages: MessageBar;
  private readonly narrator: Narrator;
  private readonly panels: Panels;
  private readonly teaching: Teaching;
  private readonly reviewBar: ReviewBar;
  private readonly dialogs: Dialogs;
  private readonly newGame: NewGame;
  private readonly cursor: Cursor;
  private readonly pointer: Pointer;
  private readonly layout: Layout;
  private readonly inSight: InSight;
  /** Who waits for each reply: by the intent, or by the id of a command that was sent at once. */
  private readonly asked = new WeakMap<Intent, (reply: Reply) => void>();
  private readonly told = new Map<string, (reply: Reply) => void>();
  private shown?: Snapshot;

  private readonly actions: Record<Action, () => void> = {
    deal: () => this.ask({ type: "deal", lands: this.link.scene.settled && this.state.can_deal }),
    undo: () => this.ask({ type: "undo" }),
    redo: () => this.ask({ type: "redo" }),
    hint: () => this.ask({ type: "hint" }),
    restart: () => this.ask({ type: "restart" }),
    newGame: () =>
      this.state.mode === "game" && !this.link.isDisabled && this.newGame.open(this.state),
    help: () => !this.link.isDisabled && this.panels.open("Rules"),
    fullScreen: () => this.layout.toggleFullScreen(),
  };

  constructor(
    readonly model: Model,
    host: HTMLElement,
    clicks: DoubleClicks,
    signal: AbortSignal,
  ) {
    this.words = new Words(model.get("_words"));
    const { actions, root, words } = this;
    root.lang = words.language;
    root.ariaLabel = words.tr("Spider Solitaire");
    this.table = new Table(words);
    this.marks = new Marks(words, this.table);
    this.highlights = new Highlights(this.table, () => this.link.scene);
    this.playback = new PlaybackControls(words, this.tell);
    this.timeline = new Timeline(words, (to) => this.ask({ type: "seek", to }));
    const { table, highlights, timeline } = this;
    this.link = new Link(model, words, this);
    this.timer = new Clock(root, () => this.link.post({ type: "sync" }), signal);
    this.menu = new Menu(words, signal);
    this.toolbar = new Toolbar(words, actions, this.timer.element, this.menu);
    this.notices = new Notices(
      words,
      this.noticeActions(),
      // Code is too tall for the message bar. But only the bar is in sight from a cell below.
      (source, { code }) =>
        source === "lesson"
          ? (this.layout.isWide && !this.state.lesson?.example) || !!code
          : this.panels.shows(source),
      (view) => this.noticeChanged(view),
      this.say,
    );
    const reveal = () => this.inSight.reveal();
    this.messages = new MessageBar(words, this.notices.inBar, this.playback.element, reveal);
    this.narrator = new Narrator(words, this.messages, () => isAlone(this.root));
    const { ask, tell, fetch, say, toggle, choose, learn, notices } = this;
    this.panels = new Panels(
      {
        ...{ model, words, ask, tell, fetch, say, toggle, choose, learn, notices },
        isWide: () => this.layout.isWide,
        changed: () => this.rearrange(),
        reveal: () => this.inSight.reveal({ sheet: true }),
        showFromTop: () => this.showFromTop(),
      },
      this.menu,
    );
    this.teaching = new Teaching(this, this.notices.homes.lesson.element);
    this.cursor = new Cursor(words, table, this.link, highlights, this.say);
    this.pointer = new Pointer(table, this.link, highlights, clicks, (column) => {
      root.classList.remove("sw-keyboard");
      this.cursor.cancel();
      this.cursor.focus(column);
      highlights.clearAnswer();
    });
    const { timelineSlot, element: toolbar } = this.toolbar;
    const [messages, sheet] = [this.messages.element, this.panels.side.element];
    this.layout = new Layout(
      { host, root, table, timelineSlot, timeline: timeline.element, messages },
      () => this.showPanels(),
      () => remembered(model).left_handed === true,
    );
    this.inSight = new InSight({ root, toolbar, messages, sheet }, signal);
    const side = h("div", { class: "sw-side" }, this.teaching.panel.element, sheet);
    this.reviewBar = new ReviewBar(this, () => this.dialogs);
    const parts = [
      this.reviewBar.element,
      this.teaching.bar.element,
      toolbar,
      messages,
      table.element,
      side,
    ];
    this.dialogs = new Dialogs([...parts, timeline.element], reveal);
    this.newGame = new NewGame(this.dialogs, this);
    fillMenu(this.menu, this, actions, this.layout);
    timelineSlot.append(timeline.element);
    root.append(...parts, this.dialogs.element, this.teaching.voice, this.marks.voice);
    host.append(root);

    this.listen(signal);
    this.layout.follow(signal);
    followAppearance(model, root, table, () => this.optionChanged(), signal);
    this.link.open(host, signal);
  }

  private noticeActions(): NoticeActions {
    const { ask, actions } = this;
    return {
      ...playActions(ask, () => this.state),
      ...reviewActions(ask, () => this.state),
      ...lessonActions(ask, () => this.state),
      ...practiceActions(ask),
      undo: actions.undo,
      new_game: actions.newGame,
      dismiss: (source) => source === "earlier" && this.link.post({ type: "dismiss_earlier" }),
    };
  }

  private listen(signal: AbortSignal): void {
    const { root, actions, cursor, dialogs, table, words, say } = this;
    for (const reach of ["pointerdown", "keydown"]) {
      for (const part of [table.element, this.toolbar.tools, this.timeline.element])
        part.addEventListener(reach, () => this.playback.pause());
    }
    table.piles.stock.addEventListener("click", ({ detail }) => {
      if (detail) cursor.focus();
      this.link.click(null);
      actions.deal();
    });
    this.menu.element.addEventListener("click", () => this.inSight.reveal());
    listenToKeys(root, { actions, words, cursor, dialogs, say, escape: () => this.escape() });
    keepFocus(root, () => this.focus(), signal);
    signal.addEventListener("abort", () => root.remove());
  }

  private get state(): Snapshot {
    return this.link.scene.snapshot;
  }

  get hasFocus(): boolean {
    return this.root.matches(":focus-within");
  }

  get place(): Place {
    return { hasFocus: this.hasFocus, panel: this.panels.nameInFront };
  }

  returnTo({ hasFocus, panel }: Place): void {
    this.panels.reopen(panel);
    if (hasFocus) this.focus();
  }

  set hidden(hidden: boolean) {
    this.root.hidden = hidden;
  }

  focus(): void {
    this.cursor.focus();
  }

  /** For a board too tall for its window, which the player has scrolled past. */
  showFromTop(): void {
    this.root.scrollTop = 0; // as one that fills a height scrolls by itself
    this.root.scrollIntoView({ block: this.layout.isWide ? "nearest" : "start" });
    this.inSight.reveal();
  }

  // For the parts

  readonly ask = (intent: Intent, then?: (reply: Reply) => void): void => {
    if (then) this.asked.set(intent, then);
    this.putBack();
    const request = () => this.link.request(intent);
    if (endsStrictGame(this.state, intent)) confirmLeaving(this.dialogs, this.words, request);
    else request();
  };

  readonly tell = (command: Command): void => void this.link.tell(command);

  readonly fetch = <Type extends keyof Gives>(
    command: Command & { type: Type },
    then: (data: Gives[Type]) => void,
    isQuiet = false,
  ): void => {
    const id = isQuiet ? this.link.post(command) : this.link.tell(command);
    if (id) this.told.set(id, ({ data }) => data !== undefined && then(data as Gives[Type]));
  };

  readonly learn = (): void => {
    this.putBack();
    const dialog = new Learn(this, this.dialogs, this.actions.help);
    this.fetch({ type: "learn" }, (learn) => dialog.open(learn, this.state));
  };

  readonly say = (message: string): void => this.messages.say(message);

  readonly toggle = (option: Switch): void => {
    if (!this.link.isDisabled) this.write(option, !this.model.get(option));
  };

  readonly choose = (setting: Setting, value: string | boolean): void => {
    // This tells Python the time, for the board that another language brings.
    if (setting === "language") this.link.post({ type: "sync" });
    if (setting !== "left_handed") this.write(setting, value as never);
    remember(this.model, setting, value);
    this.layout.fit();
  };

  // From the link

  clock(): number {
    return this.timer.seconds;
  }

  heardClock(seconds: number): void {
    this.timer.agreeWith(seconds);
  }

  changed(): void {
    const { scene, health, busy, isConnected, isDisabled } = this.link;
    const { snapshot } = scene;
    const before = this.shown;
    this.shown = snapshot;
    if (snapshot.revision !== before?.revision || !scene.settled) this.highlights.clearAnswer();
    this.root.dataset.link = busy && health === "live" ? "busy" : health;
    this.root.dataset.mode = snapshot.mode;
    this.root.classList.toggle("sw-overlay", snapshot.overlay > 0);
    this.root.classList.toggle("sw-strict", !!snapshot.play?.is_strict);
    this.root.classList.toggle("sw-outdated", snapshot.is_outdated);
    this.root.classList.toggle("sw-no-solver", !snapshot.solver.offered);
    this.root.classList.toggle("sw-hears-clicks", snapshot.hears_clicks);
    this.table.draw(scene);
    this.table.element.dataset.cheer = snapshot.play
      ? winTitle(this.words, snapshot.play.winner)
      : "";
    this.pointer.refresh();
    this.cursor.refresh();
    this.highlights.awaited(this.link.awaited);
    this.toolbar.show(snapshot, busy);
    this.timeline.show(snapshot, busy);
    this.timer.follow(snapshot, isConnected && !isDisabled && !snapshot.is_outdated);
    this.playback.show(isConnected ? snapshot.playback : null);
    if (!isConnected || isDisabled) this.dialogs.close();
    this.showPanels();
    if (snapshot.lesson?.id !== before?.lesson?.id) this.layout.enter(snapshot);
    this.narrator.follow(snapshot, health);
    if (snapshot !== before && !snapshot.overlay && isReactiveHost(this.root))
      this.write("_seen", snapshot.revision);
  }

  interrupted(dropped: number): void {
    this.narrator.wasInterrupted = this.putBack() || dropped > 0;
  }

  answered(reply: Reply, intent?: Intent): void {
    const { error, message, hint } = reply;
    if (message) this.messages.say(message, error ? "problem" : hint ? "hint" : "plain");
    if (intent && this.link.scene.settled) this.highlights.answer(reply);
    (intent ? this.asked.get(intent) : this.told.get(reply.id ?? ""))?.(reply);
    this.told.delete(reply.id ?? "");
    if (error && intent?.type === "carry" && intent.target === undefined && this.table.animated) {
      const place = locate(this.link.scene.columns, intent.card);
      const group = place ? groupAt(this.link.scene, place) : [];
      for (const { id } of group) this.table.spriteOf(id)?.shake();
    }
  }

  private optionChanged(): void {
    if (this.link.isDisabled) {
      this.putBack();
      this.panels.closeAskedFor();
    }
    this.changed();
    this.layout.fit();
  }

  private showPanels(): void {
    const { scene, health, busy } = this.link;
    const { snapshot } = scene;
    this.teaching.show(snapshot);
    this.reviewBar.show(snapshot);
    this.panels.show(snapshot, busy);
    this.notices.show(
      noticesFor(this.words, snapshot, health, isAlone(this.root)),
      snapshot.lesson?.language,
    );
    this.messages.showCaption(snapshot.caption);
    this.marks.show(scene);
  }

  private rearrange(): void {
    this.root.classList.toggle("sw-with-panel", !this.panels.side.element.hidden);
    this.layout.fit();
    this.showPanels();
    this.messages.fit();
  }

  private noticeChanged(view: NoticeView): void {
    if (view === this.notices.inBar) this.messages.noticeChanged();
    else this.panels.side.reveal(view.element);
    const { kind } = view.element.dataset;
    if (kind === "passed" && this.hasFocus && !this.dialogs.isOpen) view.focus();
    this.inSight.reveal();
  }

  /** Returns whether any cards were held. */
  private putBack(): boolean {
    return [this.pointer.cancel(), this.cursor.cancel()].includes(true);
  }

  /** Backs out of one thing, the innermost first. */
  private escape(): void {
    const { side } = this.panels;
    if (this.dialogs.close() || this.menu.close()) return;
    if (this.putBack()) this.say(this.words.tr("Put back."));
    else if (side.element.matches(":focus-within") || !this.notices.closeOne()) side.closeFront();
  }

  private write<Name extends keyof Traits>(name: Name, value: Traits[Name]): void {
    this.model.set(name, value);
    if (this.link.isConnected) this.model.save_changes();
  }
}
