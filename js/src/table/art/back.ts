/** The back of a card: a spider in its web, on a 100 by 140 card. */

const SPOKES = 12;
const RINGS = [22, 32, 43, 55, 68, 82];
const SILK = "#9db4f0";
const GOLD = "#f3cd6b";

function point(radius: number, spoke: number): string {
  const angle = (2 * Math.PI * spoke) / SPOKES;
  return `${(radius * Math.sin(angle)).toFixed(1)} ${(radius * Math.cos(angle)).toFixed(1)}`;
}

function web(): string {
  const spokes = Array.from({ length: SPOKES }, (_, spoke) => spoke);
  const ring = (radius: number) =>
    `M${point(radius, 0)}` +
    spokes.map((n) => `Q${point(radius * 0.86, n + 0.5)} ${point(radius, n + 1)}`).join("");
  return spokes.map((n) => `M${point(19, n)}L${point(90, n)}`).join("") + RINGS.map(ring).join("");
}

const LEGS = "M2-5L9-12L8-21M3-3L13-7L17-14M3-1L14 1L18 9M2 0L11 8L10 20";

export const WEB =
  `<svg x="4" y="4" width="92" height="132" viewBox="-46 -66 92 132">` +
  `<path d="${web()}" fill="none" stroke="${SILK}" stroke-width=".8" opacity=".7"/>` +
  `<g fill="none" stroke="${GOLD}" stroke-width="1.7" stroke-linecap="round" stroke-linejoin="round">` +
  `<path d="${LEGS}"/><path d="${LEGS}" transform="scale(-1 1)"/></g>` +
  `<g fill="${GOLD}"><circle cy="-4.5" r="4"/><ellipse cy="6" rx="6" ry="8"/></g></svg>`;

/** For the page, where a style gives the colour that shows through. */
export const FRAME = `<rect width="100" height="140" rx="7.5" fill="none" stroke="#f4f2ea" stroke-width="6"/>`;

export const BACK =
  `<rect width="100" height="140" rx="7" fill="#f4f2ea"/>` +
  `<rect x="3" y="3" width="94" height="134" rx="4.5" fill="#27397d"/>${WEB}`;
