/** Cards, deals and numbers in words. */

import type { Card, PastGame } from "./connection/protocol";
import { h } from "./dom";

const RANKS: Record<string, string> = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
const SUITS: Record<string, string> = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
const LETTERS: Record<string, string> = { "♠": "S", "♥": "H", "♦": "D", "♣": "C" };

export function countOf(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

export function dealName({ suits, seed }: { suits: number; seed: string | null }): string {
  return countOf(suits, "suit") + (seed === null ? "" : `, seed ${seed}`);
}

/** A won game too, if it was played on differently afterwards. */
export function canResume({ outcome, moves, length }: PastGame): boolean {
  return outcome !== "won" || moves !== length;
}

export function movesOf({ outcome, moves, length }: PastGame): string {
  const more = outcome !== "won" && length > moves ? ` and ${length - moves} to redo` : "";
  return countOf(moves, "move") + more;
}

export function suitName(face: string): string {
  return SUITS[face.slice(-1)] ?? "";
}

export function cardName(face: string): string {
  const rank = face.slice(0, -1);
  return `${RANKS[rank] ?? rank} of ${suitName(face)}`;
}

export function groupName(cards: Card[]): string {
  const [first, last] = [cards[0]?.face, cards.at(-1)?.face];
  if (!first || !last) return "face-down cards";
  return cards.length === 1 ? cardName(first) : `${cardName(first)} to ${cardName(last)}`;
}

export function columnName(column: number, cards: Card[]): string {
  const faces = cards.flatMap((card) => (card.face ? [cardName(card.face)] : []));
  const hidden = cards.length - faces.length;
  const parts = hidden ? [`${hidden} face down`, ...faces] : faces;
  return `Column ${column}: ${parts.join(", ") || "empty"}`;
}

/** A teacher's text, which stays text, and may run from right to left. */
export function authored(tag: "p" | "span" | "b" | "strong", text: string, language: string) {
  const pieces = /^(en\b|$)/i.test(language) ? withCardsNamed(text) : [text];
  return h(tag, { dir: "auto", ...(language && { lang: language }) }, ...pieces);
}

/** A message from Python, with each card such as K♠ marked to be shown bold and read in full. */
export function withCardsNamed(message: string): (Node | string)[] {
  return message.split(/((?:10|[2-9AJQK])[♠♥♦♣])/).map((piece, index) => {
    if (piece === "–") return h("b", { role: "img", "aria-label": "to" }, piece);
    if (index % 2 === 0) return piece;
    const name = cardName(piece.slice(0, -1) + LETTERS[piece.slice(-1)]);
    return h("b", { role: "img", "aria-label": name }, piece);
  });
}
