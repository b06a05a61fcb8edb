// Loads the page's TypeScript into Node, and gives short ways to write snapshots.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

// host.ts asks this as it loads.
globalThis.matchMedia = () => ({ matches: false });

/** The exports of a file in src/. */
export async function load(file) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`../src/${file}`, import.meta.url))],
    bundle: true,
    format: "esm",
    footer: { js: `//# sourceURL=${file}` },
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

/** A snapshot with only the fields that connection/ reads. A bare id is a card that cannot move. */
export function snapshotOf(columns, fields = {}) {
  return {
    serial: 1,
    revision: 1,
    round: 1,
    cause: null,
    under_way: false,
    stock: [],
    columns: columns.map((cards) =>
      cards.map((card) => (typeof card === "number" ? { id: card } : card)),
    ),
    ...fields,
  };
}

export function idsOf({ columns }) {
  return columns.map((cards) => cards.map(({ id }) => id));
}

/** The intent of a card that is let go over a column. */
export function drop(card, source, target) {
  return { type: "carry", source, card, target, lands: true };
}

/** The intent of a click whose destination is for Python to choose. */
export function click(card, source) {
  return { type: "carry", source, card, target: undefined, lands: false };
}
