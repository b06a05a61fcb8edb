/**
 * Puts the cards together, each 100 by 140 units. Faces refer to shared shapes by id, and ids
 * belong to the whole page, so each user of the deck brings a prefix of its own.
 */
import { BACK } from "./back";
import { COURTS } from "./courts";
import { RANK_PATHS, SUIT_PATHS, type Suit } from "./glyphs";

/** How much of a covered card must show for its rank and suit to be read, in card widths. */
export const INDEX_HEIGHT = 0.29;

const ROBES: Record<Suit, string> = { S: "#35508f", H: "#c8323f", D: "#d9772b", C: "#2f7d55" };

/** The heights of a number card's pips: those down each side, and those down the middle. */
const PIPS: Record<string, { sides: number[]; centre: number[] }> = {
  2: { sides: [], centre: [48, 98] },
  3: { sides: [], centre: [45, 73, 101] },
  4: { sides: [46, 100], centre: [] },
  5: { sides: [46, 100], centre: [73] },
  6: { sides: [44, 73, 102], centre: [] },
  7: { sides: [44, 73, 102], centre: [58.5] },
  8: { sides: [44, 73, 102], centre: [58.5, 87.5] },
  9: { sides: [41, 62.5, 83.5, 105], centre: [73] },
  T: { sides: [41, 62.5, 83.5, 105], centre: [52, 94] },
};
const MIDLINE = 73;

/** The shapes that faces refer to. */
export function shapes(prefix: string): string {
  const pen = `fill="none" stroke="currentColor" stroke-width="3.2" stroke-linecap="round" stroke-linejoin="round"`;
  return [
    ...Object.entries(SUIT_PATHS).map(
      ([suit, d]) => `<path id="${prefix}${suit}" d="${d}" fill="currentColor"/>`,
    ),
    ...Object.entries(RANK_PATHS).map(
      ([rank, d]) => `<path id="${prefix}${rank}" d="${d}" ${pen}/>`,
    ),
    ...Object.entries(COURTS).map(([rank, art]) => `<g id="${prefix}court${rank}">${art}</g>`),
  ].join("");
}

/** The drawings that make up a face such as "7S", in the current colour. */
export function faceParts(face: string, prefix: string) {
  const rank = face.charAt(0);
  const suit = face.charAt(1) as Suit;
  const pip = (x: number, y: number, scale: number, upsideDown = false) =>
    `<use href="#${prefix}${suit}" transform="translate(${x} ${y})scale(${scale} ${upsideDown ? -scale : scale})"/>`;
  const index = `<use href="#${prefix}${rank}" x="7" y="6"/>${pip(rank === "T" ? 40 : 35, 15, 0.92)}`;

  let middle = pip(50, MIDLINE, 2.7);
  const pips = PIPS[rank];
  if (pips) {
    const size = pips.sides.length > 3 ? 0.95 : 1.12;
    const down = (x: number, heights: number[]) => heights.map((y) => pip(x, y, size, y > MIDLINE));
    middle = [down(26, pips.sides), down(50, pips.centre), down(74, pips.sides)].flat().join("");
  } else if (rank in COURTS) {
    middle = `<use href="#${prefix}court${rank}" fill="${ROBES[suit]}"/>${pip(20, 46, 0.7)}`;
  }
  return {
    index,
    body: `${middle}<g transform="rotate(180 49.5 69.5)scale(.72)">${index}</g>`,
    /** Stands in for the body where cards are too small for pips. */
    emblem: pip(50, 100, 3),
  };
}

/** The whole deck as data, from which Python draws still pictures. */
export function stillDeck() {
  const prefix = "spider-";
  const faces = Object.keys(SUIT_PATHS).flatMap((suit) =>
    Object.keys(RANK_PATHS).map((rank) => {
      const { index, body } = faceParts(rank + suit, prefix);
      return [rank + suit, { index, body }];
    }),
  );
  return {
    shapes: `${shapes(prefix)}<g id="${prefix}back">${BACK}</g>`,
    back: `<use href="#${prefix}back"/>`,
    faces: Object.fromEntries(faces),
  };
}
