/** Decides what the status line says as the game and the connection change. */

import type { MessageBar } from "./bars/message_bar";
import type { Health } from "./connection/link";
import type { Snapshot } from "./connection/protocol";
import { disconnected } from "./notices/sources";
import type { Words } from "./words";

export class Narrator {
  /** Whether the next change cost the player a move. */
  wasInterrupted = false;
  private health?: Health;
  private account?: string;

  constructor(
    private readonly words: Words,
    private readonly bar: MessageBar,
    private readonly isAlone: () => boolean,
  ) {}

  follow(snapshot: Snapshot, health: Health): void {
    const { bar, words } = this;
    const { tr } = words;
    const message = snapshot.remark ?? snapshot.message;
    const account = `${snapshot.revision} ${message}`;
    if (health === "waiting") {
      if (health !== this.health)
        bar.say(
          this.isAlone()
            ? tr("There is no answer yet.")
            : tr(
                "Waiting for Python: a cell may be running. If none is, the kernel is gone: run this board's cell again.",
              ),
          "problem",
        );
    } else if (health === "disconnected") {
      const { title, text } = disconnected(words, this.isAlone());
      bar.say(tr("{title}. {text}", { title, text }), "problem", false);
    } else if (health === "still") {
      bar.say(tr("A picture of the game as it was saved. It can be played in a running notebook."));
    } else if (this.wasInterrupted) {
      bar.say(tr("The game changed while you were moving, so your move was not made."), "problem");
    } else if (account !== this.account || health !== this.health) {
      bar.say(message, "plain", snapshot.remark !== null);
    }
    this.wasInterrupted = false;
    this.health = health;
    this.account = account;
  }
}
