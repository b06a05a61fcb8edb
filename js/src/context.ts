/** What the parts of a board may ask of it. */

import type { Model, Switch } from "./connection/protocol";
import type { Intent } from "./connection/scene";

export interface Context {
  model: Model;
  ask(intent: Intent): void;
  say(message: string): void;
  toggle(option: Switch): void;
}
