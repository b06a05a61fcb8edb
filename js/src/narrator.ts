/** Decides what the status line says as the game and the connection change. */

import type { MessageBar } from "./bars/message_bar";
import type { Health } from "./connection/link";
import type { Snapshot } from "./connection/protocol";
import { DISCONNECTED } from "./notices/sources";

const WAITING =
  "Waiting for Python: a cell may be running. If none is, the kernel is gone: run this board's cell again.";
const INTERRUPTED = "The game changed while you were moving, so your move was not made.";
const STILL = "A picture of the game as it was saved. It can be played in a running notebook.";

export class Narrator {
  /** Whether the next change cost the player a move. */
  wasInterrupted = false;
  private health?: Health;
  private account?: string;

  constructor(private readonly bar: MessageBar) {}

  follow(snapshot: Snapshot, health: Health): void {
    const { bar } = this;
    const message = snapshot.remark ?? snapshot.message;
    const account = `${snapshot.revision} ${message}`;
    if (health === "waiting") {
      if (health !== this.health) bar.say(WAITING, "problem");
    } else if (health === "disconnected") {
      bar.say(`${DISCONNECTED.title}. ${DISCONNECTED.text}`, "problem", false);
    } else if (health === "still") {
      bar.say(STILL);
    } else if (this.wasInterrupted) {
      bar.say(INTERRUPTED, "problem");
    } else if (account !== this.account || health !== this.health) {
      bar.say(message, "plain", snapshot.remark !== null);
    }
    this.wasInterrupted = false;
    this.health = health;
    this.account = account;
  }
}
