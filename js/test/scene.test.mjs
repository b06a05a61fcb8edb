import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { click, drop, idsOf, load, snapshotOf } from "./support.mjs";

const { carry, commandFor, groupAt, headsGroup, locate, predict } = await load(
  "shell/connection/scene.ts",
);

const DEAL = { type: "deal", lands: true };
const table = () => snapshotOf([[1, 2, 3], [4], []], { stock: [5, 6, 7, 8, 9, 10] });
const movable = (id, ...targets) => ({ id, targets });
const to = (column) => ({ column });
const inStepsTo = (column) => ({ column, compound: true });

describe("finding cards", () => {
  it("gives a card's place, or nothing", () => {
    const { columns } = table();
    assert.deepEqual(locate(columns, 1), { column: 0, index: 0 });
    assert.deepEqual(locate(columns, 4), { column: 1, index: 0 });
    assert.equal(locate(columns, 5), undefined);
    assert.equal(locate(columns, undefined), undefined);
  });

  it("gives a card with those that cover it", () => {
    const scene = predict(table(), []);
    assert.deepEqual(groupAt(scene, { column: 0, index: 1 }), [{ id: 2 }, { id: 3 }]);
    assert.deepEqual(groupAt(scene, { column: 3, index: 0 }), []);
  });

  it("takes a card to head a group if one move lifts it, even with nowhere to go", () => {
    const cards = [movable(1, to(1)), movable(1), movable(1, inStepsTo(1)), { id: 1 }];
    assert.deepEqual(cards.map(headsGroup), [true, true, false, false]);
  });
});

describe("predict", () => {
  it("lands a group, with each input played on the result of the last", () => {
    assert.deepEqual(idsOf(predict(table(), [drop(2, 0, 1)])), [[1], [4, 2, 3], []]);
    const scene = predict(table(), [drop(2, 0, 1), drop(3, 1, 2)]);
    assert.deepEqual(idsOf(scene), [[1], [4, 2], [3]]);
  });

  it("deals one card to each column, with no face", () => {
    const scene = predict(table(), [DEAL]);
    assert.deepEqual(
      scene.columns.map((cards) => cards.at(-1)),
      [{ id: 5 }, { id: 6 }, { id: 7 }],
    );
    assert.deepEqual(scene.stock, [8, 9, 10]);
  });

  it("deals nothing once the stock has run out", () => {
    assert.deepEqual(
      idsOf(predict(table(), [DEAL, DEAL, DEAL])),
      idsOf(predict(table(), [DEAL, DEAL])),
    );
  });

  it("moves nothing for an input that does not land, or whose card or column is gone", () => {
    const waiting = [drop(2, 0, 1), DEAL].map((intent) => ({ ...intent, lands: false }));
    for (const intent of [...waiting, drop(99, 0, 1), drop(2, 0, 99), { type: "undo" }]) {
      assert.deepEqual(idsOf(predict(table(), [intent])), idsOf(table()));
    }
  });

  it("leaves the snapshot as it was", () => {
    const snapshot = table();
    predict(snapshot, [drop(2, 0, 1), DEAL]);
    assert.deepEqual(snapshot, table());
  });

  it("is settled unless an input may move cards", () => {
    const queues = [[], [{ type: "sync" }], [{ type: "sync" }, { type: "undo" }], [click(3, 0)]];
    const settled = queues.map((queue) => predict(table(), queue).settled);
    assert.deepEqual(settled, [true, true, false, false]);
  });
});

describe("commandFor", () => {
  const command = (intent) => commandFor(intent, table(), 2);

  it("counts from where the card lies now, not where it was picked up", () => {
    assert.deepEqual(command(drop(2, 1, 2)), { type: "move", source: 0, target: 2, count: 2 });
  });

  it("takes column 0 and card 0 as given", () => {
    const move = commandFor(drop(0, 1, 0), snapshotOf([[], [0]]), 0);
    assert.deepEqual(move, { type: "move", source: 1, target: 0, count: 1 });
  });

  it("leaves to Python what the player did not choose", () => {
    assert.deepEqual(command(click(3, 0)), { type: "send", source: 0, count: 1 });
    const byKeys = drop(undefined, 1, 2);
    assert.deepEqual(command(byKeys), { type: "move", source: 1, target: 2, count: null });
  });

  it("gives nothing for a card that has left the table", () => {
    assert.equal(command(drop(99, 0, 1)), undefined);
  });

  it("numbers a hint, strips a deal, and passes the rest on", () => {
    assert.deepEqual(command({ type: "hint" }), { type: "hint", index: 2 });
    assert.deepEqual(command(DEAL), { type: "deal" });
    assert.deepEqual(command({ type: "seek", to: 4 }), { type: "seek", to: 4 });
  });
});

describe("carry", () => {
  const pile = [
    1,
    movable(2, inStepsTo(1), inStepsTo(4)),
    movable(3, to(2), to(1)),
    movable(4, to(1), to(3)),
  ];
  const snapshot = snapshotOf([pile, [], [], [], [], [movable(5, inStepsTo(1))]]);
  const scene = predict(snapshot, []);
  const held = (intent) => ({ ...intent, lands: false });

  it("lands a legal drop", () => {
    assert.deepEqual(carry(scene, 0, 3, 1), drop(4, 0, 1));
  });

  it("sends a clicked card to the first of its targets", () => {
    assert.deepEqual(carry(scene, 0, 2), drop(3, 0, 2));
  });

  it("still asks for an illegal move, so that Python says why not", () => {
    assert.deepEqual(carry(scene, 0, 3, 2), held(drop(4, 0, 2)));
    assert.deepEqual(carry(scene, 0, 0), click(1, 0));
    assert.deepEqual(carry(scene, 1, undefined, 2), held(drop(undefined, 1, 2)));
  });

  it("picks the longest group that one move can take", () => {
    assert.deepEqual(carry(scene, 0, undefined, 1), drop(3, 0, 1));
    assert.deepEqual(carry(scene, 0, undefined, 3), drop(4, 0, 3));
    assert.deepEqual(carry(scene, 0), drop(3, 0, 2));
  });

  it("makes a compound move only for a chosen card or column, and does not land it", () => {
    assert.deepEqual(carry(scene, 0, 1, 1), held(drop(2, 0, 1)));
    assert.deepEqual(carry(scene, 0, undefined, 4), held(drop(2, 0, 4)));
    assert.deepEqual(carry(scene, 5), click(undefined, 5));
  });

  it("trusts no target while a change is waiting", () => {
    const unsettled = predict(snapshot, [{ type: "undo" }]);
    assert.deepEqual(carry(unsettled, 0, 3, 2), drop(4, 0, 2));
    assert.deepEqual(carry(unsettled, 0, 2), click(3, 0));
    assert.deepEqual(carry(unsettled, 0, undefined, 1), held(drop(undefined, 0, 1)));
  });
});
