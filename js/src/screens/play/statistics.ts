/** A table of the player's record for each number of suits, and plots of the latest games. */

import type { ModeStats } from "../../shell/connection/protocol";
import { h } from "../../shell/dom";
import { modeName, percent } from "../../shell/names";
import type { Words } from "../../shell/words";

function figures(words: Words): [string, (mode: ModeStats) => number | string][] {
  const { tr, trAs } = words;
  return [
    [trAs("games", "Played"), (mode) => mode.played],
    [trAs("games", "Won"), (mode) => mode.won],
    [tr("No undo or hint"), (mode) => mode.won_unaided],
    [tr("Win rate"), ({ won, played }) => (played ? percent(words, won / played) : "–")],
    [
      tr("Strict games won"),
      ({ strict_won: number, strict_played: total }) =>
        total ? tr("{number} of {total}", { number, total }) : "–",
    ],
    [tr("Streak"), (mode) => mode.streak],
    [tr("Best streak"), (mode) => mode.best_streak],
    [tr("Best score"), (mode) => mode.best_score ?? "–"],
  ];
}

/** The plot for `suits` comes first. */
export function statistics(words: Words, modes: ModeStats[], suits: number): HTMLElement[] {
  const heads = modes.map((mode) => h("th", { scope: "col" }, modeName(words, mode.suits)));
  const rows = figures(words).map(([name, read]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      ...modes.map((mode) => h("td", {}, `${read(mode)}`)),
    ),
  );
  const table = h(
    "table",
    { "aria-label": words.tr("Statistics") },
    h("tr", {}, h("td"), ...heads),
    ...rows,
  );
  const ordered = modes.toSorted((a, b) => Number(b.suits === suits) - Number(a.suits === suits));
  const plots = ordered.flatMap((mode) => [
    ...(mode.recent.length > 1 ? [scorePlot(words, mode)] : []),
    ...(mode.losses.length > 1 ? [lossPlot(words, mode)] : []),
  ]);
  return [table, ...plots];
}

function scorePlot(words: Words, { suits, recent }: ModeStats): HTMLElement {
  const { tr, trPlural, list } = words;
  const bars = recent.map(({ score, won }) => ({
    value: score,
    title: won ? tr("Won: {score}", { score }) : tr("Not won: {score}", { score }),
    won,
  }));
  const caption = trPlural(
    "Last {count} score with {suits}. Wins are filled in.",
    "Last {count} scores with {suits}. Wins are filled in.",
    { count: recent.length, suits: modeName(words, suits) },
  );
  const scores = list(recent.map(({ score }) => score));
  return plot(tr("Scores, oldest first: {scores}", { scores }), bars, caption);
}

function lossPlot(words: Words, { suits, losses }: ModeStats): HTMLElement {
  const { tr, trPlural, list, sentences } = words;
  const bars = losses.map((count) => ({
    value: count,
    title: trPlural("{count} point", "{count} points", { count }),
    won: false,
  }));
  const caption = sentences(
    tr("Points of chance that your play cost, in whole analysed games with {suits}.", {
      suits: modeName(words, suits),
    }),
    tr("Lower is better."),
  );
  const picture = plot(
    tr("Points lost, oldest first: {points}", { points: list(losses) }),
    bars,
    caption,
  );
  picture.className = "sw-losses";
  return picture;
}

function plot(
  label: string,
  values: { value: number; title: string; won: boolean }[],
  caption: string,
) {
  const highest = Math.max(1, ...values.map(({ value }) => value));
  const bars = values.map(({ value, title, won }) => {
    const bar = h("i", { "data-won": String(won), title });
    bar.style.height = `${(100 * Math.max(0, value)) / highest}%`;
    return bar;
  });
  const picture = h("div", { class: "sw-plot", role: "img", "aria-label": label }, ...bars);
  return h("div", {}, picture, h("small", {}, caption));
}
