/** A table of the player's record for each number of suits, and plots of the latest games. */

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
  const ordered = modes.toSorted((a, b) => Number(b.suits === suits) - Number(a.suits === suits));
  const plots = ordered.flatMap((mode) => [
    ...(mode.recent.length > 1 ? [scorePlot(mode)] : []),
    ...(mode.losses.length ? [lossPlot(mode)] : []),
  ]);
  return [table, ...plots];
}

function scorePlot({ suits, recent }: ModeStats): HTMLElement {
  const bars = recent.map(({ score, won }) => ({
    value: score,
    title: `${won ? "Won" : "Not won"}: ${score}`,
    won,
  }));
  const caption = `Last ${recent.length} scores with ${countOf(suits, "suit")}. Wins are filled in.`;
  return plot("Scores", bars, caption);
}

function lossPlot({ suits, losses }: ModeStats): HTMLElement {
  const mean = (part: number[]) => Math.round(part.reduce((a, b) => a + b) / part.length);
  const half = Math.floor(losses.length / 2);
  const trend = half
    ? `${mean(losses.slice(-half))} a game lately, against ${mean(losses.slice(0, -half))} before`
    : `${losses[0]} so far`;
  const bars = losses.map((loss) => ({ value: loss, title: countOf(loss, "point"), won: false }));
  const caption = `Points of chance that your play cost, in whole analysed games with ${countOf(suits, "suit")}: ${trend}. Lower is better.`;
  const picture = plot("Points lost", bars, caption);
  picture.className = "sw-losses";
  return picture;
}

function plot(
  name: string,
  values: { value: number; title: string; won: boolean }[],
  caption: string,
) {
  const highest = Math.max(1, ...values.map(({ value }) => value));
  const bars = values.map(({ value, title, won }) => {
    const bar = h("i", { "data-won": String(won), title });
    bar.style.height = `${(100 * Math.max(0, value)) / highest}%`;
    return bar;
  });
  const label = `${name}, oldest first: ${values.map(({ value }) => value).join(", ")}`;
  const picture = h("div", { class: "sw-plot", role: "img", "aria-label": label }, ...bars);
  return h("div", {}, picture, h("small", {}, caption));
}
