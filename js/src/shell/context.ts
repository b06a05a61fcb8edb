/** What the parts of a board may ask of it. */

import type { Command, Gives, Model, Reply, Setting, Switch } from "./connection/protocol";
import type { Intent } from "./connection/scene";
import type { Words } from "./words";

export interface Context {
  model: Model;
  words: Words;
  /** Sends a command in its turn. `then` gets the reply. */
  ask(intent: Intent, then?: (reply: Reply) => void): void;
  /** Sends a command that need not wait its turn. */
  tell(command: Command): void;
  /** The same, for a command that gives data. The player is not told of a quiet one's delay. */
  fetch<Type extends keyof Gives>(
    command: Command & { type: Type },
    then: (data: Gives[Type]) => void,
    isQuiet?: boolean,
  ): void;
  say(message: string): void;
  toggle(option: Switch): void;
  /** Changes a setting, and remembers it. */
  choose(setting: Setting, value: string | boolean): void;
  /** Opens the Learn dialog. */
  learn(): void;
}
