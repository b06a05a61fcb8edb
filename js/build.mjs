// Builds the files that the Python package ships. With --check, fails if they are out of date.
import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

async function bundle(entry, options = {}) {
  const { outputFiles } = await build({
    entryPoints: [path(entry)],
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome111", "firefox115", "safari16.4"],
    write: false,
    ...options,
  });
  return outputFiles[0].text;
}

async function load(entry) {
  return import(`data:text/javascript,${encodeURIComponent(await bundle(entry))}`);
}

/** The card art again, as data for the still pictures that Python draws. */
async function deck() {
  const { stillDeck } = await load("src/table/art/deck.ts");
  return `${JSON.stringify(stillDeck(), null, 1)}\n`;
}

async function alone() {
  const script = await bundle("src/alone/index.ts", { format: "iife" });
  const { page } = await load("src/alone/page.ts");
  return page(script, createHash("sha256").update(script).digest("base64"));
}

/** A classic script, with its styles inside it, to go into a page as it is. */
async function replay() {
  const STYLES = JSON.stringify(await bundle("src/replay/replay.css"));
  return bundle("src/replay/index.ts", { format: "iife", define: { STYLES } });
}

const products = {
  "../spider_widget/ui/static/widget.js": await bundle("src/index.ts"),
  "../spider_widget/ui/static/widget.css": await bundle("src/styles/index.css"),
  "../spider_widget/ui/static/watch.js": await bundle("src/watch/index.ts"),
  "../spider_widget/ui/static/watch.css": await bundle("src/watch/watch.css"),
  "../spider_widget/ui/static/alone.html": await alone(),
  "../spider_widget/engine/render/static/deck.json": await deck(),
  "../spider_widget/engine/render/static/replay.js": await replay(),
};

for (const [file, text] of Object.entries(products)) {
  if (!process.argv.includes("--check")) {
    await writeFile(path(file), text);
  } else if ((await readFile(path(file), "utf8")) !== text) {
    console.error(`${file} is out of date. Run "npm run build" in js/.`);
    process.exitCode = 1;
  }
}
