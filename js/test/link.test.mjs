import assert from "node:assert/strict";
import { afterEach, beforeEach, describe, it, mock } from "node:test";
import { FakePython } from "./fake_python.mjs";
import { click, drop, idsOf, load, snapshotOf } from "./support.mjs";

const { Link } = await load("shell/connection/link.ts");
const { Words } = await load("shell/words.ts");

const REPLY_MS = 1500;
const CONTROL_MS = 400;
const POLL_MS = 120;
const START = [[1, 2], [3], []];
const MOVE = drop(2, 0, 1);
const MOVED = [[1], [3, 2], []];
const AFTER_MOVE = { columns: snapshotOf(MOVED).columns };
const UNDO = { type: "undo" };
const HINT = { type: "hint" };
const CANCEL = { type: "cancel" };

let python;
let link;
let heard;
let close;

/** Opens a view of the game. `heard` is what its listener has been told. */
function openView(hostClasses = []) {
  const heard = { health: undefined, interruptions: [], answers: [], clocks: [] };
  const link = new Link(python, new Words({ messages: {} }), {
    changed: () => Object.assign(heard, { health: link.health, cards: idsOf(link.scene) }),
    interrupted: (dropped) => heard.interruptions.push(dropped),
    answered: (reply, intent) => heard.answers.push({ ...reply, intent }),
    clock: () => 42,
    heardClock: (seconds) => heard.clocks.push(seconds),
  });
  const closer = new AbortController();
  const classList = { contains: (name) => hostClasses.includes(name) };
  link.open(Object.assign(new EventTarget(), { classList }), closer.signal);
  return { link, heard, close: () => closer.abort() };
}

function request(...intents) {
  for (const intent of intents) link.request(intent);
}

/** In small steps, so that a timer which another sets starts from the right moment. */
function wait(milliseconds) {
  for (let passed = 0; passed < milliseconds; passed++) mock.timers.tick(1);
}

const sentTypes = () => python.received.map(({ type }) => type);

beforeEach(() => {
  mock.timers.enable({ apis: ["setTimeout"] });
  python = new FakePython(snapshotOf(START));
  ({ link, heard, close } = openView());
  python.reply(python.received.pop());
  heard.answers.length = heard.clocks.length = 0;
});

afterEach(() => mock.timers.reset());

describe("the queue", () => {
  it("lands a card at once, and sends the move with its revision and the clock", () => {
    request(MOVE);
    const { id, ...command } = python.last;
    const move = { type: "move", source: 0, target: 1, count: 1 };
    assert.deepEqual(command, { ...move, revision: 1, clock: 42 });
    assert.deepEqual([heard.cards, link.busy], [MOVED, true]);
    python.obey(AFTER_MOVE);
    assert.deepEqual([heard.cards, link.busy, link.scene.settled], [MOVED, false, true]);
    assert.deepEqual([heard.answers[0].id, heard.answers[0].intent], [id, MOVE]);
    assert.deepEqual(heard.interruptions, []);
  });

  it("sends one input at a time, each on the table that the last one left", () => {
    request(MOVE, drop(3, 1, 2));
    assert.deepEqual([heard.cards, sentTypes()], [[[1], [], [3, 2]], ["move"]]);
    python.obey(AFTER_MOVE);
    assert.deepEqual([python.last.revision, python.last.count], [2, 2]);
  });

  it("holds an answer that overtakes its snapshot", () => {
    request(MOVE, UNDO);
    const move = python.last;
    python.reply(move, { serial: 2, revision: 2 });
    assert.deepEqual([heard.cards, heard.answers, sentTypes()], [MOVED, [], ["move"]]);
    python.change(move, AFTER_MOVE);
    assert.deepEqual([heard.answers.length, sentTypes()], [1, ["move", "undo"]]);
  });

  it("does not draw a deal twice between its snapshot and its answer", () => {
    python.publish({ stock: [4, 5, 6, 7, 8, 9] });
    request({ type: "deal", lands: true });
    const dealt = heard.cards;
    python.change(python.last, { columns: snapshotOf(dealt).columns, stock: [7, 8, 9] });
    assert.deepEqual([heard.cards, link.scene.stock], [dealt, [7, 8, 9]]);
  });

  it("takes a refused card back, and drops what was played on top of it", () => {
    request(MOVE, drop(3, 1, 2));
    python.reply(python.last, { error: "illegal", message: "No." });
    assert.deepEqual([heard.cards, link.busy, sentTypes()], [START, false, ["move"]]);
    assert.equal(heard.answers[0].message, "No. What you did after that was not played.");
  });

  it("adds nothing to a refusal that cost no other input", () => {
    request(MOVE);
    python.reply(python.last, { error: "illegal", message: "No." });
    assert.equal(heard.answers[0].message, "No.");
  });

  it("goes on after the refusal of a move that never landed", () => {
    request({ ...MOVE, lands: false }, UNDO);
    python.reply(python.last, { error: "illegal", message: "No." });
    assert.deepEqual([heard.answers[0].message, sentTypes()], ["No.", ["move", "undo"]]);
  });

  it("skips an input whose card has left the table", () => {
    request(MOVE, click(3, 1), UNDO);
    python.obey({ columns: snapshotOf([[1], [], []]).columns });
    assert.deepEqual(sentTypes(), ["move", "undo"]);
  });

  it("ignores a second click on a card that has yet to move", () => {
    request(click(2, 0), click(2, 0), click(3, 1), drop(1, 0, 2));
    assert.deepEqual(link.awaited, [2, 3]);
  });

  it("keeps the first and the last stop of a sweep", () => {
    request(UNDO, ...[1, 2].map((to) => ({ type: "seek", to })));
    python.obey();
    request(...[3, 4, 5].map((to) => ({ type: "seek", to })));
    python.obey();
    python.obey();
    assert.deepEqual(
      python.received.map(({ type, to }) => to ?? type),
      ["undo", 2, 5],
    );
  });

  it("asks for the next hint each time, until the game changes", () => {
    for (const happen of [() => python.publish(), () => python.change(), () => {}]) {
      request(HINT);
      python.reply(python.last);
      happen();
    }
    assert.deepEqual(
      python.received.map(({ index }) => index),
      [0, 1, 0],
    );
  });
});

describe("changes from elsewhere", () => {
  it("drops the inputs that wait, and stops drawing the one that was sent", () => {
    request(MOVE, UNDO, UNDO);
    python.change();
    assert.deepEqual([heard.interruptions, heard.cards], [[2], START]);
    python.reply(python.last, { error: "stale" });
    assert.deepEqual([link.busy, sentTypes()], [false, ["move"]]);
  });

  it("drops them too when its own command starts the game over", () => {
    request({ type: "restart" }, MOVE);
    python.obey({ round: 2 });
    assert.deepEqual([heard.interruptions, sentTypes()], [[1], ["restart"]]);
  });

  it("keeps them through a snapshot that moves nothing", () => {
    request(MOVE, UNDO);
    python.publish();
    assert.deepEqual([heard.interruptions, heard.cards], [[], MOVED]);
  });

  it("follows another view's move and clock, but not its answers", () => {
    const other = openView();
    other.link.request(MOVE);
    python.change(python.last, AFTER_MOVE);
    python.reply(python.last, { clock: 7 });
    assert.deepEqual([heard.cards, heard.interruptions], [MOVED, [0]]);
    assert.deepEqual([heard.clocks, heard.answers], [[7], []]);
  });

  it("ignores the clock of another revision", () => {
    python.reply({ id: "other" }, { revision: 0, clock: 7 });
    assert.deepEqual(heard.clocks, []);
  });

  it("ignores what Python cannot have sent", () => {
    for (const state of [null, {}, { serial: 9, columns: "none" }, snapshotOf(MOVED)]) {
      python.write(state);
    }
    for (const message of [null, "text", { id: 5 }]) python.emit("msg:custom", message);
    assert.deepEqual([idsOf(link.scene), heard.answers, heard.interruptions], [START, [], []]);
  });
});

describe("silence", () => {
  it("says that it waits, and asks again at doubling intervals", () => {
    request(MOVE);
    for (const [asked, delay] of [REPLY_MS, 2 * REPLY_MS, 4 * REPLY_MS].entries()) {
      wait(delay - 1);
      assert.deepEqual(
        [heard.health, python.received.length],
        [asked ? "waiting" : "live", asked + 1],
      );
      wait(1);
      assert.deepEqual([heard.health, python.received.length], ["waiting", asked + 2]);
    }
    assert.deepEqual([heard.cards, sentTypes()], [MOVED, ["move", "sync", "sync", "sync"]]);
  });

  it("loses nothing behind a busy kernel", () => {
    request(MOVE, UNDO);
    wait(REPLY_MS);
    const [move, sync] = python.received;
    python.change(move, AFTER_MOVE);
    python.reply(move);
    python.reply(sync);
    assert.deepEqual([heard.health, link.busy, python.last.type], ["live", true, "undo"]);
    assert.ok(heard.answers.every(({ error }) => !error));
  });

  it("gives a command up as lost if a later message is answered first", () => {
    request(MOVE, UNDO);
    wait(REPLY_MS);
    python.reply(python.last);
    assert.deepEqual([heard.health, heard.cards, link.busy], ["live", START, false]);
    assert.equal(heard.answers[0].error, "lost");
    wait(4 * REPLY_MS);
    assert.deepEqual(sentTypes(), ["move", "sync"]);
  });

  it("asks for a snapshot that never came, without giving up its answer", () => {
    request(MOVE);
    const move = python.last;
    python.reply(move, { serial: 2, revision: 2 });
    wait(REPLY_MS);
    python.reply(python.last);
    assert.equal(link.busy, true);
    python.change(move, AFTER_MOVE);
    assert.deepEqual([link.busy, heard.answers.at(-1).intent], [false, MOVE]);
  });

  it("sends a control past the queue, and soon says that it waits", () => {
    request(MOVE);
    link.tell(CANCEL);
    wait(CONTROL_MS - 1);
    assert.deepEqual([heard.health, sentTypes()], ["live", ["move", "cancel"]]);
    wait(1);
    assert.equal(heard.health, "waiting");
    python.reply(python.last);
    assert.equal(heard.health, "live");
  });

  it("is quiet once all is answered", () => {
    request(MOVE);
    python.obey(AFTER_MOVE);
    link.tell(CANCEL);
    python.reply(python.last);
    wait(4 * REPLY_MS);
    assert.deepEqual([heard.health, sentTypes()], ["live", ["move", "cancel"]]);
  });
});

describe("work under way", () => {
  beforeEach(() => python.publish({ under_way: true }));

  it("asks for news after each answer, until the work ends", () => {
    wait(POLL_MS);
    assert.deepEqual([sentTypes(), python.last.seen], [["sync"], 2]);
    python.reply(python.last);
    wait(POLL_MS);
    python.publish({ under_way: false });
    wait(4 * REPLY_MS);
    assert.equal(python.received.length, 2);
  });

  it("does not ask while snapshots arrive by themselves", () => {
    for (let n = 0; n < 5; n++) {
      wait(POLL_MS - 1);
      python.publish();
    }
    assert.deepEqual(sentTypes(), []);
  });

  it("asks a busy kernel less and less often", () => {
    for (const [asked, delay] of [POLL_MS, REPLY_MS, 2 * REPLY_MS].entries()) {
      wait(delay - 1);
      assert.equal(python.received.length, asked);
      wait(1);
      assert.equal(python.received.length, asked + 1);
    }
  });

  it("stops asking a kernel that is gone", () => {
    python.kernel.disposed.emit();
    wait(4 * REPLY_MS);
    assert.deepEqual(sentTypes(), []);
  });
});

describe("a kernel that goes", () => {
  it("takes back what was not confirmed", () => {
    request(MOVE, UNDO);
    python.kernel.statusChanged.emit("busy");
    assert.equal(heard.health, "live");
    python.kernel.statusChanged.emit("restarting");
    assert.deepEqual([heard.health, heard.cards, link.busy], ["disconnected", START, false]);
  });

  it("is found out when a message cannot be sent", () => {
    python.isDead = true;
    request(MOVE);
    assert.deepEqual([heard.health, heard.cards, link.busy], ["disconnected", START, false]);
  });

  it("plays no input, but each one asks whether the kernel is back", () => {
    python.kernel.disposed.emit();
    request(MOVE);
    assert.deepEqual([heard.cards, link.isConnected, sentTypes()], [START, false, ["sync"]]);
    python.reply(python.last);
    assert.deepEqual([heard.health, sentTypes()], ["live", ["sync"]]);
  });

  it("is given up if another process signs its messages and no answer comes", () => {
    python.sign("first");
    python.sign("first");
    assert.deepEqual(sentTypes(), []);
    python.sign("second");
    wait(REPLY_MS);
    assert.equal(heard.health, "disconnected");
    python.reply(python.last);
    assert.equal(heard.health, "live");
  });

  it("is kept if the answer comes", () => {
    python.sign("first");
    python.sign("second");
    python.reply(python.last);
    wait(REPLY_MS);
    assert.equal(heard.health, "live");
  });

  it("leaves a still board if it never answered", () => {
    assert.equal(openView(["jupyter-widgets-disconnected"]).heard.health, "still");
  });
});

describe("a view's life", () => {
  it("begins with the trait's snapshot, and asks for the present one", () => {
    assert.deepEqual([idsOf(openView().link.scene), sentTypes()], [START, ["sync"]]);
  });

  it("ends with no listener or timer left", () => {
    python.publish({ under_way: true });
    request(MOVE);
    link.tell(CANCEL);
    close();
    wait(4 * REPLY_MS);
    assert.deepEqual([heard.health, sentTypes()], ["live", ["move", "cancel"]]);
    assert.deepEqual(python.eventNames(), []);
    assert.ok(Object.values(python.kernel).every(({ slots }) => slots.size === 0));
  });
});
