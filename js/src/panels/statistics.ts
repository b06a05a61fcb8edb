/** A table of the player's record for each number of suits, and a plot of the latest scores. */

import type { ModeStats } from "../connection/protocol";
import { h } from "../dom";
import { countOf } from "../words";

const ROWS: Record<string, (mode: ModeStats) => number | string> = {
  Played: (mode) => mode.played,
  Won: (mode) => mode.won,
  "No undo or hint": (mode) => mode.won_unaided,
  "Win rate": ({ won, played }) => (played ? `${Math.round((100 * won) / played)}%` : "–"),
  Streak: (mode) => mode.streak,
  "Best streak": (mode) => mode.best_streak,
  "Best score": (mode) => mode.best_score ?? "–",
};

/** The plot for `suits` comes first. */
export function statistics(modes: ModeStats[], suits: number): HTMLElement[] {
  const heads = modes.map((mode) => h("th", { scope: "col" }, countOf(mode.suits, "suit")));
  const rows = Object.entries(ROWS).map(([name, read]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      ...modes.map((mode) => h("td", {}, `${read(mode)}`)),
    ),
  );
  const table = h("table", { "aria-label": "Statistics" }, h("tr", {}, h("td"), ...heads), ...rows);
  const plotted = modes.filter(({ recent }) => recent.length > 1);
  plotted.sort((a, b) => Number(b.suits === suits) - Number(a.suits === suits));
  return [table, ...plotted.map(plot)];
}

function plot({ suits, recent }: ModeStats): HTMLElement {
  const highest = Math.max(1, ...recent.map(({ score }) => score));
  const bars = recent.map(({ score, won }) => {
    const bar = h("i", { "data-won": String(won), title: `${won ? "Won" : "Not won"}: ${score}` });
    bar.style.height = `${(100 * Math.max(0, score)) / highest}%`;
    return bar;
  });
  const caption = `Last ${recent.length} scores with ${countOf(suits, "suit")}. Wins are filled in.`;
  const label = `Scores, oldest first: ${recent.map(({ score }) => score).join(", ")}`;
  const picture = h("div", { class: "sw-plot", role: "img", "aria-label": label }, ...bars);
  return h("div", {}, picture, h("small", {}, caption));
}
