/** What the parts of a board may ask of it. */

import type { Command, Model, Setting, Switch } from "./connection/protocol";
import type { Intent } from "./connection/scene";
import type { Words } from "./words";

export interface Context {
  model: Model;
  words: Words;
  ask(intent: Intent): void;
  /** Sends a command that need not wait its turn. */
  tell(command: Command): void;
  say(message: string): void;
  toggle(option: Switch): void;
  /** Changes a setting, and remembers it. */
  choose(setting: Setting, value: string | boolean): void;
}
