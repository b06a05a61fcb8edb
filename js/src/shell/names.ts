/** Cards, deals and games in words. */

import type { Card, PastGame } from "./connection/protocol";
import { h } from "./dom";
import type { Words } from "./words";

const LETTERS: Record<string, string> = { "♠": "S", "♥": "H", "♦": "D", "♣": "C" };
// Not a literal, which the bundler would leave unescaped: the replay page is plain ASCII.
const CARD = new RegExp(`((?:10|[2-9AJQK])[${Object.keys(LETTERS).join("")}])`);

export function duration(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

export function percent({ tr }: Words, share: number): string {
  return tr("{number}%", { number: Math.round(100 * share) });
}

export function modeName({ trPlural }: Words, suits: number): string {
  return trPlural("{count} suit", "{count} suits", { count: suits });
}

export function dealName(words: Words, { suits, seed }: { suits: number; seed: string | null }) {
  const mode = modeName(words, suits);
  return seed === null ? mode : words.tr("{suits}, seed {seed}", { suits: mode, seed });
}

/** A won game too, if it was played on differently afterwards. */
export function canResume({ outcome, moves, length }: PastGame): boolean {
  return outcome !== "won" || moves !== length;
}

export function movesOf({ trPlural }: Words, { outcome, moves, length }: PastGame): string {
  const values = { count: moves, more: length - moves };
  return outcome !== "won" && length > moves
    ? trPlural("{count} move and {more} to redo", "{count} moves and {more} to redo", values)
    : trPlural("{count} move", "{count} moves", values);
}

export function suitName({ trAs }: Words, face: string): string {
  const names: Record<string, string> = {
    S: trAs("suit", "spades"),
    H: trAs("suit", "hearts"),
    D: trAs("suit", "diamonds"),
    C: trAs("suit", "clubs"),
  };
  return names[face.slice(-1)] ?? "";
}

function cardName(words: Words, face: string): string {
  const { trAs } = words;
  const names: Record<string, string> = {
    A: trAs("rank", "Ace"),
    T: "10",
    J: trAs("rank", "Jack"),
    Q: trAs("rank", "Queen"),
    K: trAs("rank", "King"),
  };
  const rank = face.slice(0, -1);
  return trAs("card", "{rank} of {suit}", {
    rank: names[rank] ?? rank,
    suit: suitName(words, face),
  });
}

export function groupName(words: Words, cards: Card[]): string {
  const [first, last] = [cards[0], cards.at(-1)].map((c) => c?.face && cardName(words, c.face));
  if (!first || !last) return words.tr("face-down cards");
  return cards.length === 1 ? first : words.trAs("cards", "{first} to {last}", { first, last });
}

export function columnName(words: Words, column: number, cards: Card[]): string {
  const { tr, trPlural, list } = words;
  if (!cards.length) return tr("Column {column}: empty", { column });
  const parts = cards.flatMap((card) => (card.face ? [cardName(words, card.face)] : []));
  const count = cards.length - parts.length;
  if (count) parts.unshift(trPlural("{count} face down", "{count} face down", { count }));
  return tr("Column {column}: {cards}", { column, cards: list(parts) });
}

/** A teacher's text, which stays text, and may run from right to left. */
export function authored(
  words: Words,
  tag: "p" | "span" | "b" | "strong",
  text: string,
  language: string,
) {
  const main = (tag: string) => tag.toLowerCase().split(/[-_]/)[0];
  const isOurs = !language || main(language) === main(words.language);
  const pieces = isOurs ? withCardsNamed(words, text) : [text];
  return h(tag, { dir: "auto", ...(language && { lang: language }) }, ...pieces);
}

/** A message from Python, with each card such as K♠ marked to be shown bold and read in full. */
export function withCardsNamed(words: Words, message: string): (Node | string)[] {
  const read = (piece: string, name: string) => h("b", { role: "img", "aria-label": name }, piece);
  return message.split(CARD).map((piece, index) => {
    if (piece === "–") return read(piece, words.trAs("between two cards", "to"));
    if (index % 2 === 0) return piece;
    return read(piece, cardName(words, piece.slice(0, -1) + LETTERS[piece.slice(-1)]));
  });
}
