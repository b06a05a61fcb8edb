/** One view of the widget: joins the table, the controls and the player's hands to the link. */
import { Appearance } from "./appearance";
import { type Health, Link, type LinkListener } from "./connection/link";
import type { Model, Reply, Snapshot, Switch, Traits } from "./connection/protocol";
import { groupAt, type Intent, locate } from "./connection/scene";
import { h } from "./dom";
import { isReactiveHost } from "./host";
import { Cursor } from "./input/cursor";
import { type Action, actionFor, isForHost } from "./input/keys";
import { Pointer } from "./input/pointer";
import { Assistance } from "./panels/assistance";
import { Banner, DISCONNECTED, noticeFor } from "./panels/banner";
import { Clock } from "./panels/clock";
import { CodePanel } from "./panels/code";
import { Controls } from "./panels/controls";
import { type Choice, Dialogs } from "./panels/dialogs";
import { PlaybackControls } from "./panels/playback";
import { Arrow } from "./table/arrow";
import { Highlights } from "./table/highlights";
import { Table } from "./table/table";
import { Teaching } from "./teach/teaching";

const WAITING = "Waiting for Python: a cell may be running, or the kernel may be disconnected.";
const INTERRUPTED = "The game changed while you were moving, so your move was not made.";

export class Board implements LinkListener {
  private readonly root = h("div", {
    class: "sw-board",
    role: "group",
    "aria-label": "Spider Solitaire",
    tabindex: "-1",
  });
  private readonly table = new Table();
  private readonly arrow = new Arrow(this.table);
  private readonly link: Link;
  private readonly highlights = new Highlights(this.table, () => this.link.scene);
  private readonly playback = new PlaybackControls((command) => this.link.post(command));
  private readonly code = new CodePanel((message) => this.controls.say(message));
  private readonly warning = h("div", { class: "sw-save-warning", role: "alert" });
  private readonly timer: Clock;
  private readonly controls: Controls;
  private readonly banner: Banner;
  private readonly dialogs: Dialogs;
  private readonly cursor: Cursor;
  private readonly pointer: Pointer;
  private readonly teaching: Teaching;
  private readonly assistance: Assistance;
  private readonly appearance: Appearance;
  private shown?: { snapshot: Snapshot; health: Health };
  private wasInterrupted = false;
  private winnable = false;

  private readonly actions: Record<Action, () => void> = {
    deal: () => {
      const { settled, snapshot } = this.link.scene;
      this.ask({ type: "deal", lands: settled && snapshot.can_deal });
    },
    undo: () => this.ask({ type: "undo" }),
    redo: () => this.ask({ type: "redo" }),
    hint: () => this.ask({ type: "hint" }),
    newGame: () => {
      const { suits, lesson } = this.link.scene.snapshot;
      if (!lesson) this.newGame({ suits, seed: "", winnable: this.winnable });
    },
    help: () => this.dialogs.help(this.model.get("_rules")),
    fullScreen: () => this.appearance.toggleFullScreen(),
  };

  constructor(
    private readonly model: Model,
    host: HTMLElement,
    signal: AbortSignal,
  ) {
    const { actions, root, table, highlights } = this;
    this.link = new Link(model, this);
    this.timer = new Clock(root, signal);
    this.controls = new Controls(
      {
        "New game": actions.newGame,
        Restart: () => this.restart(),
        Undo: actions.undo,
        Redo: actions.redo,
        Hint: actions.hint,
        Assistance: () => this.assist(!!this.assistance.element.hidden),
        Coach: () => this.toggle("coach"),
        "Show Python": () => this.toggle("show_code"),
        "Four colours": () => this.toggle("four_color"),
        "Rules and keys": actions.help,
        "Full screen": actions.fullScreen,
      },
      (to) => this.ask({ type: "seek", to }),
      this.timer.element,
      this.playback.element,
    );
    this.cursor = new Cursor(table, this.link, highlights, (text) => this.controls.say(text));
    this.pointer = new Pointer(table, this.link, highlights, (column) => {
      root.classList.remove("sw-keyboard");
      this.cursor.cancel();
      this.cursor.focus(column);
      highlights.clearAnswer();
    });
    const refocus = () => this.focus();
    const say = (text: string) => this.controls.say(text);
    const ask = (intent: Intent) => this.ask(intent);
    const teaching = new Teaching(model, { ask, say, refocus });
    this.teaching = teaching;
    this.assistance = new Assistance(ask, (option) => this.toggle(option), refocus);
    this.assist(false);
    const review = () => {
      this.assist(true);
      ask({ type: "ask", question: "review" });
    };
    const cancel = () => ask({ type: "cancel" });
    this.banner = new Banner(
      { ...teaching.actions, undo: actions.undo, new_game: actions.newGame, review, cancel },
      refocus,
    );
    const above = [teaching.panel.element, this.controls.top];
    const below = [
      this.controls.bottom,
      teaching.coach.element,
      this.assistance.element,
      this.code.element,
    ];
    const { buttons } = this.controls;
    const switches = {
      four_color: buttons["Four colours"],
      show_code: buttons["Show Python"],
      coach: buttons.Coach,
      ...this.assistance.switches,
    };
    const frame = {
      root,
      table,
      bars: [...above, ...below],
      switches,
      fullScreen: buttons["Full screen"],
    };
    this.appearance = new Appearance(model, frame, () => this.showPanels());
    const parts = [...above, table.element, ...below];
    this.dialogs = new Dialogs(parts, refocus);
    table.element.append(this.banner.element, this.warning);
    table.piles.stock.addEventListener("click", ({ detail }) => {
      if (detail) this.cursor.focus();
      actions.deal();
    });
    root.append(...parts, this.dialogs.element, teaching.voice);
    host.append(root);

    this.listen(signal);
    this.appearance.follow(signal);
    this.changed();
    this.link.open(host, signal);
  }

  private listen(signal: AbortSignal): void {
    const { root } = this;
    for (const reach of ["pointerdown", "keydown"]) {
      for (const part of [this.table.element, this.controls.top.firstElementChild]) {
        part?.addEventListener(reach, () => this.playback.pause());
      }
    }
    root.addEventListener("keydown", (event) => this.key(event));
    root.addEventListener("keyup", ({ key }) => key === "Tab" && root.classList.add("sw-keyboard"));
    signal.addEventListener("abort", () => root.remove());
  }

  get hasFocus(): boolean {
    return this.root.matches(":focus-within");
  }

  set hidden(hidden: boolean) {
    this.root.hidden = hidden;
  }

  focus(): void {
    this.cursor.focus();
  }

  clock(): number {
    return this.timer.seconds;
  }

  changed(): void {
    const { scene, health, busy } = this.link;
    const { snapshot } = scene;
    const connected = health !== "disconnected";
    const notice = connected ? noticeFor(snapshot) : DISCONNECTED;
    const fresh = snapshot !== this.shown?.snapshot;
    if (fresh || !scene.settled) this.highlights.clearAnswer();
    this.table.draw(scene);
    this.pointer.refresh();
    this.cursor.refresh();
    this.highlights.awaited(this.link.awaited);
    this.controls.show(snapshot, busy);
    this.timer.follow(snapshot, connected);
    if (!connected) this.dialogs.close();
    this.showPanels();
    const { lesson, solver } = snapshot;
    if (solver.code && solver.code !== this.shown?.snapshot.solver.code) this.code.add(solver.code);
    if (lesson?.id !== this.shown?.snapshot.lesson?.id) this.appearance.enter(!!lesson);
    const isNews = this.banner.show(notice, lesson?.language);
    if (isNews && notice?.kind === "passed" && this.hasFocus && !this.dialogs.isOpen)
      this.banner.focus();
    if (snapshot.warning !== this.shown?.snapshot.warning)
      this.warning.textContent = snapshot.warning;
    const playback = connected ? snapshot.playback : null;
    if (this.playback.element.matches(":focus-within") && !playback) this.cursor.focus();
    this.playback.show(playback);
    this.root.dataset.link = busy && health === "live" ? "busy" : health;

    if (health === "waiting") {
      if (this.shown?.health !== health) this.controls.say(WAITING, "problem");
    } else if (this.wasInterrupted) {
      this.controls.say(INTERRUPTED, "problem");
    } else if (fresh || health !== this.shown?.health) {
      if (connected) this.controls.say(snapshot.remark ?? snapshot.message);
      else this.controls.say(`${DISCONNECTED.title}. ${DISCONNECTED.text}`, "problem");
    }
    this.wasInterrupted = false;
    this.shown = { snapshot, health };
    if (fresh && isReactiveHost(this.root) && (snapshot.course || !lesson))
      this.write("_seen", snapshot.revision);
  }

  interrupted(dropped: number): void {
    const held = [this.pointer.cancel(), this.cursor.cancel()].includes(true);
    this.wasInterrupted = held || dropped > 0;
  }

  answered(reply: Reply, intent?: Intent): void {
    const { error, message, hint } = reply;
    if (reply.code) this.code.add(reply.code);
    const title = this.link.scene.snapshot.course?.title ?? "";
    if (reply.map) this.teaching.showMap(this.dialogs, title, reply.map, this.inProgress);
    if (!intent && reply.clock > this.timer.seconds) this.timer.set(reply.clock);
    if (message) this.controls.say(message, error ? "problem" : hint ? "hint" : "plain");
    if (intent && this.link.scene.settled) this.highlights.answer(reply);
    if (error && intent?.type === "new_game")
      this.newGame({ winnable: false, ...intent, complaint: message });
    if (error && intent?.type === "carry" && intent.target === undefined && this.table.animated) {
      const place = locate(this.link.scene.columns, intent.card);
      const group = place ? groupAt(this.link.scene, place) : [];
      for (const { id } of group) this.table.spriteOf(id)?.shake();
    }
  }

  private showPanels(): void {
    const { scene } = this.link;
    this.teaching.show(scene.snapshot);
    this.assistance.show(scene.snapshot);
    this.code.show(this.model.get("show_code"));
    this.arrow.show(scene);
  }

  private ask(intent: Intent): void {
    this.pointer.cancel();
    this.cursor.cancel();
    this.link.request(intent);
  }

  private get inProgress(): boolean {
    const { status, history_length, lesson } = this.link.scene.snapshot;
    return !lesson && (this.link.busy || (status === "playing" && history_length > 0));
  }

  private newGame(choice: Choice & { complaint?: string }): void {
    this.dialogs.newGame(choice, this.link.scene.snapshot, this.inProgress, (chosen) => {
      this.winnable = chosen.winnable;
      this.ask({ type: "new_game", ...chosen });
    });
  }

  private assist(open: boolean): void {
    this.assistance.element.hidden = !open;
    this.controls.buttons.Assistance.ariaExpanded = String(open);
  }

  private restart(): void {
    const restart = () => this.ask({ type: "restart" });
    if (this.inProgress) this.dialogs.restart(restart);
    else restart();
  }

  private key(event: KeyboardEvent): void {
    if (isForHost(event)) return;
    event.stopPropagation();
    const { key, ctrlKey, metaKey, altKey } = event;
    if (key === "Escape") {
      if (this.dialogs.close()) return;
      this.banner.dismiss();
      if (this.assistance.element.matches(":focus-within")) {
        this.controls.buttons.Assistance.focus();
        this.assist(false);
      }
      if ([this.pointer.cancel(), this.cursor.cancel()].includes(true))
        this.controls.say("Put back.");
      return;
    }
    if (this.dialogs.isOpen) {
      if (key === "Tab") this.dialogs.tab(event);
      return;
    }
    const action = actionFor(event);
    const target = event.target as Element;
    // A held key may walk the columns or the history, but must not play move after move.
    const repeats =
      action === "undo" || action === "redo" || !(action || /^(\d| |Enter)$/.test(key));
    if (event.repeat && !repeats) {
      event.preventDefault();
      return;
    }
    if (action) this.actions[action]();
    else if (ctrlKey || metaKey || altKey || !this.cursor.key(key, target)) return;
    this.root.classList.add("sw-keyboard");
    event.preventDefault();
  }

  private toggle(option: Switch): void {
    this.write(option, !this.model.get(option));
  }

  private write<Name extends Switch | "_seen">(name: Name, value: Traits[Name]): void {
    this.model.set(name, value);
    if (this.link.health !== "disconnected") this.model.save_changes();
  }
}
