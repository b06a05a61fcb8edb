/**
 * The King, Queen and Jack: portraits 80 units square, with x = 0 down the middle.
 * Clothes take the inherited fill, so that each suit dresses its own court.
 */

const GOLD = "#f0bd45";
const SKIN = "#fbdcbd";
const INK = "#30262b";
const LINEN = "#fffdf6";
const STEEL = "#d5dde6";
const RUBY = "#c8323f";

const shape = (d: string, fill?: string) => `<path d="${d}"${fill ? ` fill="${fill}"` : ""}/>`;
const line = (d: string, colour = INK, width = 0.8) =>
  `<path d="${d}" fill="none" stroke="${colour}" stroke-width="${width}"/>`;
const dot = (x: number, y: number, r: number, fill: string) =>
  `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}"/>`;
const bothSides = (half: string) => `${half}<g transform="scale(-1 1)">${half}</g>`;

const NECK = shape("M-5 44V56H5V44Z", SKIN);
const HEAD = shape("M-11 24V36C-11 44-5 49 0 49S11 44 11 36V24Z", SKIN);
const EYES = bothSides(`${line("M2.5 30Q5 28.3 7.8 30")}${dot(5, 33.2, 0.9, INK)}`);
const NOSE = line("M.3 34L1.6 38.8H-.6");
const CHEEKS = bothSides(`<circle cx="6.8" cy="39" r="2.2" fill="#f4a995" stroke="none"/>`);

const KING = [
  shape("M-37 80C-37 62-26 54-10 52H10C26 54 37 62 37 80Z"),
  shape("M-8 56V80H8V56Z", GOLD),
  bothSides(shape("M8 50C17 50 24 54 27 58C19 62 15 70 15 80H7Z", LINEN)),
  bothSides(line("M18 56v2.5M12 63v2.5M11 73v2.5", INK, 1.4)),
  dot(0, 72, 3, RUBY),
  bothSides(shape("M10 22C17 27 14 36 17 42C19 48 12 51 8 47Z", STEEL)),
  HEAD,
  shape("M-11 36C-13 50-7 59 0 64C7 59 13 50 11 36C9 42 5 41 0 41S-9 42-11 36Z", STEEL),
  line("M-2.2 46.5H2.2M0 52V58M-4.5 51L-3.5 55M4.5 51L3.5 55"),
  bothSides(shape("M0 40.5C4 38.5 6 43 10 42C8 46.5 2 46 0 43Z", LINEN)),
  EYES,
  NOSE,
  shape("M-12 20C-13 6 13 6 12 20Z"),
  shape("M-13 22L-17 8L-7 15L0 5L7 15L17 8L13 22Z", GOLD),
  shape("M-13.5 20.5H13.5V25H-13.5Z", GOLD),
  bothSides(dot(17, 7.5, 1.8, LINEN)),
  dot(0, 4.8, 1.8, LINEN),
  dot(0, 16, 2, RUBY),
  shape("M27.5 62V17L30 11L32.5 17V62Z", STEEL),
  shape("M23 61H37V64.5H31.7V77H28.3V64.5H23Z", GOLD),
  `<rect x="26" y="67" width="8" height="7" rx="3" fill="${SKIN}"/>`,
];

const QUEEN = [
  shape(
    "M0 16C-15 16-17 30-16 40C-15 48-22 52-19 60H19C22 52 15 48 16 40C17 30 15 16 0 16Z",
    "#a95a2c",
  ),
  shape("M-33 80C-35 64-26 57-15 56H15C26 57 35 64 33 80Z"),
  shape("M-4 44V52L-15 56C-12 65-6 68 0 68S12 65 15 56L4 52V44Z", SKIN),
  shape(
    "M-15 56C-12 65-6 68 0 68S12 65 15 56L19 57C16 68 8 71 5 72L3 80H-3L-5 72C-8 71-16 68-19 57Z",
    GOLD,
  ),
  bothSides(dot(5.6, 54.5, 1.3, LINEN) + dot(3.3, 57, 1.3, LINEN)),
  dot(0, 59.5, 2, RUBY),
  HEAD,
  CHEEKS,
  bothSides(shape("M0 21C2 27 8 27 11.5 34C14 26 11 19 0 19Z", "#a95a2c")),
  bothSides(line("M2.8 32.7Q5.2 31 8.2 32.3") + dot(5, 33.4, 0.9, INK)),
  line("M.2 35.5L1.2 38.8H-.4"),
  `<path d="M-3.2 42.8Q-1.3 41 0 42Q1.3 41 3.2 42.8Q0 46.2-3.2 42.8Z" fill="${RUBY}" stroke="none"/>`,
  bothSides(dot(12, 41, 1.5, GOLD)),
  shape("M-11.5 22L-14.5 12Q-9 17-7 9Q-3 15 0 6Q3 15 7 9Q9 17 14.5 12L11.5 22Q0 18-11.5 22Z", GOLD),
  bothSides(dot(14.5, 11, 1.4, LINEN) + dot(7, 8, 1.4, LINEN)),
  dot(0, 5.2, 1.6, LINEN),
  dot(0, 16, 1.7, RUBY),
  line("M25 76Q30 58 30 40", "#3d7d46", 1.6),
  shape("M29.5 54Q31 46 37 46Q36 53 29.5 54Z", "#5fa663"),
  petals(),
  dot(30, 36, 2.2, GOLD),
  `<rect x="22.5" y="67" width="7.5" height="6.5" rx="3" fill="${SKIN}"/>`,
];

function petals(): string {
  const petal = (turn: number) =>
    `<circle cy="-3.8" r="3" fill="${RUBY}" transform="translate(30 36)rotate(${turn})"/>`;
  return [0, 72, 144, 216, 288].map(petal).join("");
}

const JACK = [
  shape("M-34 80C-34 63-24 56-8 53H8C24 56 34 63 34 80Z"),
  bothSides(line("M21 60Q17 70 18 79", GOLD, 1.8)),
  dot(0, 68, 1.6, GOLD),
  dot(0, 75, 1.6, GOLD),
  bothSides(shape("M9 22C16 26 15 36 16.5 43C14 47 10 47 7 45Z", "#dc9f3a")),
  NECK,
  bothSides(shape("M0 57L6 50L15 54L8 65Z", LINEN)),
  HEAD,
  CHEEKS,
  EYES,
  NOSE,
  line("M-3 42.8Q.5 45.5 3.8 42.2"),
  shape("M4 16C6 6 14 2 24 4C21 11 15 16 6 19Z", LINEN),
  line("M6 17Q12 9 20 6"),
  shape("M-13 24C-23 20-16 10-3 10C8 10 17 16 13 23Z"),
  shape("M-13 22.5Q0 19 13 21.5V25.5Q0 23-13 26.5Z", GOLD),
  dot(7, 21.5, 2.2, RUBY),
  shape("M29 80V26H31.2V80Z", "#8a5a34"),
  shape("M30 11Q36 21 31.5 27H28.5Q24 21 30 11Z", STEEL),
  shape("M26.5 27H33.5V30H26.5Z", GOLD),
  `<rect x="26" y="65" width="8" height="7" rx="3" fill="${SKIN}"/>`,
];

const portrait = (parts: string[]) =>
  `<g transform="translate(50 33)" stroke="${INK}" stroke-width=".8" stroke-linejoin="round" stroke-linecap="round">` +
  `<rect x="-41" width="82" height="80" rx="3" fill="#fbf1d6" stroke="none"/>${parts.join("")}` +
  `<rect x="-41" width="82" height="80" rx="3" fill="none" stroke="#b9964a"/></g>`;

export const COURTS: Record<string, string> = {
  K: portrait(KING),
  Q: portrait(QUEEN),
  J: portrait(JACK),
};
