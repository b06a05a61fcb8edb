/**
 * One view's line to Python. Inputs wait in a queue and go one at a time, each with the revision
 * that it was made on, so that none is lost and none is played on a table that has changed.
 */

import { uniqueName } from "../dom";
import { watchKernel } from "../host";
import type { Words } from "../words";
import type { CardId, Command, Model, Reply, Snapshot } from "./protocol";
import { commandFor, type Intent, predict, type Scene } from "./scene";

/** How long an answer may take before the player is told, and Python is asked again. */
const REPLY_TIMEOUT_MS = 1500;
/** While a playback or a search is under way, Python is asked for news after so long a silence. */
const POLL_MS = 120;
/** The same wait, for a control that shows nothing until Python answers. */
const CONTROL_TIMEOUT_MS = 400;

/** A board is "still" if it never had a kernel, as in an exported notebook. */
export type Health = "live" | "waiting" | "disconnected" | "still";

export interface LinkListener {
  /** The scene or the health may have changed. */
  changed(): void;
  /** A cell or another view changed the game, and so many queued inputs were given up. */
  interrupted(dropped: number): void;
  answered(reply: Reply, intent?: Intent): void;
  clock(): number;
  /** Python has told some view the time on the game's clock. */
  heardClock(seconds: number): void;
}

interface PendingCommand {
  id: string;
  revision: number;
  reply?: Reply;
  /** The id of a later message. If its answer comes first, ours was lost. */
  retryId?: string;
}

function isOpenClick(intent: Intent): intent is Extract<Intent, { type: "carry" }> {
  return intent.type === "carry" && intent.target === undefined;
}

export class Link {
  scene: Scene;
  health: Health = "live";
  private snapshot: Snapshot;
  private queue: Intent[] = [];
  /** The command for the head of the queue, once it has been sent. */
  private pending?: PendingCommand;
  private readonly name = uniqueName();
  private sent = 0;
  private hintsGiven = 0;
  private timer?: number;
  private pollTimer?: number;
  private controlTimer?: number;
  private wasAnswered = false;

  constructor(
    private readonly model: Model,
    private readonly words: Words,
    private readonly listener: LinkListener,
  ) {
    this.snapshot = model.get("state");
    this.scene = predict(this.snapshot, []);
  }

  open(host: HTMLElement, signal: AbortSignal): void {
    const onState = () => this.receiveSnapshot(this.model.get("state"));
    const onReply = (reply: Reply) => this.receiveReply(reply);
    this.model.on("change:state", onState);
    this.model.on("msg:custom", onReply);
    signal.addEventListener("abort", () => {
      clearTimeout(this.timer);
      clearTimeout(this.pollTimer);
      clearTimeout(this.controlTimer);
      this.model.off("change:state", onState);
      this.model.off("msg:custom", onReply);
    });
    const watcher = { gone: () => this.disconnect(), doubtful: () => this.verify() };
    watchKernel(host, this.model.widget_manager, watcher, signal);
    this.post({ type: "sync" });
  }

  get isConnected(): boolean {
    return this.health === "live" || this.health === "waiting";
  }

  get busy(): boolean {
    return this.queue.length > 0;
  }

  /** The cards of queued clicks whose destination is not known yet. */
  get awaited(): CardId[] {
    return this.queue.filter(isOpenClick).flatMap(({ card }) => card ?? []);
  }

  /** A disabled board sends only clicks. Python would refuse the rest. */
  get isDisabled(): boolean {
    return this.model.get("disabled");
  }

  /** Tells the notebook of a click, if it listens. `column` is null for the stock. */
  click(column: number | null, card?: CardId): void {
    if (this.snapshot.hears_clicks) this.request({ type: "click", column, card });
  }

  request(intent: Intent): void {
    if (this.isDisabled && intent.type !== "click") return;
    // Such a card has not moved yet, so a second click on it is impatience, not a second move.
    if (isOpenClick(intent) && this.awaited.includes(intent.card ?? -1)) return;
    // Of a sweep along the history slider or the chart, only the last stop that waits matters.
    const sweeping = "to" in intent && this.queue.at(-1)?.type === intent.type;
    if (sweeping && this.queue.length > 1) this.queue.pop();
    if (!this.isConnected) this.post({ type: "sync" });
    else this.queue.push(intent);
    this.advance();
  }

  /** Sends a command past the queue, and says so if Python keeps it waiting. */
  tell(command: Command): string | undefined {
    if (this.isDisabled) return undefined;
    this.controlTimer ??= setTimeout(() => {
      if (this.health === "live") this.health = "waiting";
      this.listener.changed();
    }, CONTROL_TIMEOUT_MS);
    return this.post(command);
  }

  /** Gives the kernel up unless it answers. A late answer still brings the board back. */
  private verify(): void {
    clearTimeout(this.controlTimer);
    this.controlTimer = setTimeout(() => this.disconnect(), REPLY_TIMEOUT_MS);
    this.post({ type: "sync" });
  }

  private receiveSnapshot(snapshot: Snapshot): void {
    // Anything on the page can write to the model. Python puts it right; until then, keep ours.
    if (!Array.isArray(snapshot?.columns) || snapshot.serial === this.snapshot.serial) return;
    const moved = snapshot.revision !== this.snapshot.revision;
    const startedOver = snapshot.round !== this.snapshot.round;
    const hasSettled = this.snapshot.playback && this.snapshot.under_way && !snapshot.under_way;
    this.snapshot = snapshot;
    // The notebook's picture is renewed only after a message, and a playback ends without one.
    if (hasSettled) this.post({ type: "sync", seen: snapshot.serial });
    if (moved) this.hintsGiven = 0;
    if (startedOver || (moved && snapshot.cause !== this.pending?.id)) {
      this.listener.interrupted(this.queue.splice(this.pending ? 1 : 0).length);
    }
    this.advance();
  }

  private receiveReply(reply: Reply): void {
    if (typeof reply?.id !== "string") return;
    if (reply.revision === this.snapshot.revision && reply.clock !== null)
      this.listener.heardClock(reply.clock);
    if (!reply.id.startsWith(this.name)) return;
    this.health = "live";
    this.wasAnswered = true;
    clearTimeout(this.controlTimer);
    this.controlTimer = undefined;
    if (reply.id === this.pending?.id) {
      this.pending.reply = reply;
    } else if (reply.id === this.pending?.retryId && !this.pending.reply) {
      this.abandon();
      const message = this.words.tr(
        "Python's answer never came. The table shows the game as it stands.",
      );
      this.listener.answered({ ...reply, error: "lost", message });
    } else {
      this.listener.answered(reply);
    }
    this.advance();
  }

  private advance(): void {
    // An answer can overtake the snapshot that it speaks of.
    const reply = this.pending?.reply;
    const done = reply && reply.serial <= this.snapshot.serial ? this.queue.shift() : undefined;
    if (done) this.clearPending();
    if (reply?.error && done && "lands" in done && done.lands && this.queue.splice(0).length) {
      // They were made on a table that, it turns out, never was.
      const { tr, sentences } = this.words;
      reply.message = sentences(reply.message, tr("What you did after that was not played."));
    }
    while (!this.pending && this.queue[0]) this.dispatch(this.queue[0]);

    // Once the snapshot has our move in it, or has moved on without it, stop drawing it in.
    const overtaken = this.pending && this.pending.revision !== this.snapshot.revision;
    this.scene = predict(this.snapshot, this.queue.slice(overtaken ? 1 : 0));
    this.listener.changed();
    if (reply && done) this.listener.answered(reply, done);
    this.poll(POLL_MS);
  }

  /** Colab drops what Python's background threads send, but not its answers. */
  private poll(delay: number): void {
    clearTimeout(this.pollTimer);
    if (!this.snapshot.under_way || !this.isConnected) return;
    this.pollTimer = setTimeout(() => {
      // An answer starts the wait afresh, so a busy kernel is asked less and less often.
      this.poll(Math.max(2 * delay, REPLY_TIMEOUT_MS));
      this.post({ type: "sync", seen: this.snapshot.serial });
    }, delay);
  }

  private dispatch(intent: Intent): void {
    const command = commandFor(intent, this.snapshot, this.hintsGiven);
    if (intent.type === "hint") this.hintsGiven++;
    const id = command && this.post(command);
    if (!id) {
      this.queue.shift();
      return;
    }
    this.pending = { id, revision: this.snapshot.revision };
    this.keepAsking(this.pending, REPLY_TIMEOUT_MS);
  }

  /** Silence cannot tell a busy kernel from a dead one or a lost message, so keep asking. */
  private keepAsking(pending: PendingCommand, delay: number): void {
    this.timer = setTimeout(() => {
      this.health = "waiting";
      pending.retryId = this.post({ type: "sync" });
      if (this.pending === pending) this.keepAsking(pending, 2 * delay);
      this.listener.changed();
    }, delay);
  }

  private clearPending(): void {
    clearTimeout(this.timer);
    this.pending = undefined;
    if (this.health === "waiting") this.health = "live";
  }

  private abandon(): void {
    this.clearPending();
    this.queue = [];
  }

  private disconnect(): void {
    this.abandon();
    this.health = this.wasAnswered ? "disconnected" : "still";
    this.advance();
  }

  post(command: Command): string | undefined {
    const id = `${this.name}-${++this.sent}`;
    const { revision } = this.snapshot;
    try {
      this.model.send({ ...command, id, revision, clock: this.listener.clock() });
      return id;
    } catch {
      this.disconnect();
      return undefined;
    }
  }
}
