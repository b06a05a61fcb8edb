/** The part of a Jupyter widget's model that the board uses, over a WebSocket. */

import type { Traits } from "../shell/connection/protocol";

type State = Traits & { _esm: string; _css: string };
type Listener = (...values: never[]) => void;
type Message = { method: "update"; state: Partial<State> } | { method: "custom"; content: unknown };

export class SocketModel {
  private readonly state = {} as State;
  private unsaved: Partial<State> = {};
  private readonly listeners = new Map<string, Set<Listener>>();

  constructor(private readonly socket: WebSocket) {
    socket.addEventListener("message", ({ data }) => this.receive(JSON.parse(data)));
  }

  get<Name extends keyof State>(name: Name): State[Name] {
    return this.state[name];
  }

  set<Name extends keyof State>(name: Name, value: State[Name]): void {
    this.unsaved[name] = value;
    this.update({ [name]: value });
  }

  save_changes(): void {
    const state = this.unsaved;
    this.unsaved = {};
    this.post({ method: "update", state });
  }

  send(content: unknown): void {
    this.post({ method: "custom", content });
  }

  on(event: string, listener: Listener): void {
    this.listeners.set(event, (this.listeners.get(event) ?? new Set()).add(listener));
  }

  off(event: string, listener: Listener): void {
    this.listeners.get(event)?.delete(listener);
  }

  /** It throws once Python has gone, as Jupyter's does. */
  private post(message: Message): void {
    if (this.socket.readyState !== WebSocket.OPEN) throw new Error("The program has stopped.");
    this.socket.send(JSON.stringify(message));
  }

  private receive(message: Message): void {
    if (message.method === "update") this.update(message.state);
    else this.tell("msg:custom", message.content);
  }

  private update(state: Partial<State>): void {
    const changed = (Object.keys(state) as (keyof State)[]).filter(
      (name) => state[name] !== this.state[name],
    );
    Object.assign(this.state, state);
    for (const name of changed) this.tell(`change:${name}`);
  }

  private tell(event: string, ...values: unknown[]): void {
    const listeners = this.listeners.get(event) ?? new Set();
    // One listener may take another away, or add one that is not meant for this event.
    for (const listener of [...listeners])
      if (listeners.has(listener)) listener(...(values as never[]));
  }
}
