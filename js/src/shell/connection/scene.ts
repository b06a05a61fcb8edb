/**
 * What the table shows: Python's last snapshot, plus the inputs that it has yet to confirm.
 * Cards are only carried about here. Whether they may be is for Python to say.
 */
import { MOVE_NO_CARDS } from "./generated";
import type { Card, CardId, Command, Snapshot } from "./protocol";

/** Something that the player asked for. Cards go by id, as the table may change before it is sent. */
export type Intent =
  | {
      type: "carry";
      source: number;
      /** The first card of the group. Without it, Python picks the group. */
      card?: CardId;
      /** Without it, Python picks the best column. */
      target?: number;
      /** Whether to show it done before Python answers. */
      lands: boolean;
    }
  | { type: "deal"; lands: boolean }
  | { type: "hint" }
  /** It only tells the notebook. Without a card, it is on an empty column, or else the stock. */
  | { type: "click"; column: number | null; card?: CardId }
  | Exclude<Command, { type: "move" | "send" | "hint" | "click" }>;

export interface Scene {
  snapshot: Snapshot;
  columns: Card[][];
  stock: CardId[];
  /** Whether the cards' targets can be trusted, because no change is waiting for Python. */
  settled: boolean;
}

export interface Place {
  column: number;
  index: number;
}

export function locate(columns: Card[][], id: CardId | undefined): Place | undefined {
  for (const [column, cards] of columns.entries()) {
    const index = cards.findIndex((card) => card.id === id);
    if (index >= 0) return { column, index };
  }
  return undefined;
}

/** The card at `place` and those that cover it. */
export function groupAt(scene: Scene, place: Place): Card[] {
  return scene.columns[place.column]?.slice(place.index) ?? [];
}

/** Whether a card can be lifted with those on it, in a single move. */
export function headsGroup(card: Card): boolean {
  return !!card.targets?.every(({ compound }) => !compound);
}

export function predict(snapshot: Snapshot, intents: Intent[]): Scene {
  const columns = snapshot.columns.map((cards) => [...cards]);
  const stock = [...snapshot.stock];
  for (const intent of intents) {
    if (!("lands" in intent && intent.lands)) continue;
    if (intent.type === "deal") {
      for (const [n, id] of stock.splice(0, columns.length).entries()) columns[n]?.push({ id });
      continue;
    }
    const from = locate(columns, intent.card);
    const onto = columns[intent.target ?? -1];
    if (from && onto) onto.push(...(columns[from.column]?.splice(from.index) ?? []));
  }
  return {
    snapshot,
    columns,
    stock,
    settled: intents.every(({ type }) => MOVE_NO_CARDS.includes(type)),
  };
}

/** The command that carries out `intent`, or nothing if its card has left the table. */
export function commandFor(
  intent: Intent,
  snapshot: Snapshot,
  hintsGiven: number,
): Command | undefined {
  if (intent.type === "hint") return { type: "hint", index: hintsGiven };
  if (intent.type === "deal") return { type: "deal" };
  if (intent.type !== "carry" && intent.type !== "click") return intent;
  const from = locate(snapshot.columns, intent.card);
  if (intent.card !== undefined && !from) return undefined;
  const count = from ? (snapshot.columns[from.column]?.length ?? 0) - from.index : null;
  if (intent.type === "click")
    return { type: "click", column: from?.column ?? intent.column, count: count ?? 0 };
  const { target } = intent;
  const source = from?.column ?? intent.source;
  return target === undefined
    ? { type: "send", source, count }
    : { type: "move", source, target, count };
}

/**
 * The intent to move the group at `index` of a column (by default, whichever group fits) to
 * `target` (by default, its best one). A move that is known to be refused does not land.
 */
export function carry(scene: Scene, source: number, index?: number, target?: number): Intent {
  const cards = scene.columns[source] ?? [];
  const chosen = index === undefined ? undefined : cards[index];
  if (!scene.settled) {
    const lands = chosen !== undefined && target !== undefined;
    return { type: "carry", source, card: chosen?.id, target, lands };
  }
  // A compound move is made only for cards that were chosen, or where no single move would do.
  const whole = target === undefined ? [] : cards.filter((card) => !headsGroup(card));
  for (const card of chosen ? [chosen] : [...cards.filter(headsGroup), ...whole]) {
    const legal = card.targets?.find(({ column }) => column === (target ?? column));
    if (legal)
      return { type: "carry", source, card: card.id, target: legal.column, lands: !legal.compound };
  }
  return { type: "carry", source, card: chosen?.id, target, lands: false };
}
