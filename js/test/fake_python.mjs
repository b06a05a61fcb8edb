// Stands in for a widget's model and its kernel. Nothing is answered until a test says so.
import { EventEmitter } from "node:events";

/** A signal of Jupyter's kind, which passes its sender first. */
class Signal {
  slots = new Set();
  connect = (slot) => this.slots.add(slot);
  disconnect = (slot) => this.slots.delete(slot);

  emit(value) {
    for (const slot of this.slots) slot(this, value);
  }
}

export class FakePython extends EventEmitter {
  /** Every message from the page, oldest first. */
  received = [];
  isDead = false;
  kernel = { statusChanged: new Signal(), disposed: new Signal(), iopubMessage: new Signal() };
  widget_manager = { kernel: this.kernel };

  constructor(state) {
    super();
    this.state = state;
  }

  get(trait) {
    return this[trait];
  }

  send(message) {
    if (this.isDead) throw new Error("Cannot send");
    this.received.push(message);
  }

  get last() {
    return this.received.at(-1);
  }

  /** Sets the trait, as anything on the page can. */
  write(state) {
    this.state = state;
    this.emit("change:state");
  }

  /** Sends a new snapshot of the same game. */
  publish(fields = {}) {
    this.write({ ...this.state, serial: this.state.serial + 1, ...fields });
  }

  /** Changes the game, for `command` or else from a cell. */
  change(command, fields = {}) {
    this.publish({ revision: this.state.revision + 1, cause: command?.id ?? null, ...fields });
  }

  reply({ id }, fields = {}) {
    const { serial, revision } = this.state;
    this.emit("msg:custom", { id, serial, revision, clock: 0, ...fields });
  }

  /** Carries out the latest command. */
  obey(fields = {}) {
    const command = this.last;
    this.change(command, fields);
    this.reply(command);
  }

  /** Reports its status, signed as the kernel process `session`. */
  sign(session) {
    this.kernel.iopubMessage.emit({ header: { msg_type: "status", session } });
  }
}
