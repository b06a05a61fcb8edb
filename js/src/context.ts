/** What the parts of a board may ask of it. */

import type { Command, Model, Switch } from "./connection/protocol";
import type { Intent } from "./connection/scene";

export interface Context {
  model: Model;
  ask(intent: Intent): void;
  /** Sends a command that need not wait its turn. */
  tell(command: Command): void;
  say(message: string): void;
  toggle(option: Switch): void;
}
