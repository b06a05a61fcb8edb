/** The panel that copies a game out, and opens one that is pasted in. */

import type { Reply, Snapshot } from "../connection/protocol";
import type { Intent } from "../connection/scene";
import type { Context } from "../context";
import { button, h } from "../dom";
import { copyText } from "./code";
import type { Panel } from "./side";

/** A download may begin some time after its click. */
const KEEP_FILE_MS = 60_000;

export class Share implements Panel {
  readonly title: string;
  readonly element: HTMLElement;
  private readonly text = h("textarea", { readonly: "", rows: "2" });
  private readonly pasted = h("textarea", { rows: "2", spellcheck: "false" });
  private readonly problem = h("p", { class: "sw-warning", role: "alert" });
  private readonly output: HTMLElement;
  private askedAt?: number;

  constructor(
    private readonly context: Context,
    showOutput: () => void,
  ) {
    const { ask, tell, say, words } = context;
    const { tr } = words;
    this.title = tr("Share or open");
    this.text.ariaLabel = tr("This game, as text");
    this.pasted.ariaLabel = this.pasted.placeholder = tr("Paste a game here");
    const copy = async () => say(await copyText(words, this.text.value, this.text));
    const python = button(tr("Show Python"), () => context.toggle("show_code"));
    python.dataset.option = "show_code";
    this.output = button(tr("Bot output"), showOutput);
    this.element = h(
      "div",
      { class: "sw-share" },
      h("div", { class: "sw-offer" }, this.text, button(tr("Copy the game"), copy)),
      h(
        "div",
        { class: "sw-offer sw-not-in-overlay" },
        this.pasted,
        button(tr("Open it"), () => ask({ type: "open_text", text: this.pasted.value })),
        this.problem,
      ),
      h(
        "div",
        { class: "sw-offer" },
        button(tr("Download a replay"), () => tell({ type: "download", what: "page" })),
        button(tr("Download a picture"), () => tell({ type: "download", what: "picture" })),
        python,
        this.output,
      ),
    );
  }

  follow({ revision, output }: Snapshot): void {
    this.output.hidden = !output;
    if (this.element.hidden || revision === this.askedAt) return;
    this.askedAt = revision;
    this.context.tell({ type: "share" });
  }

  answered({ shared, file, error, message }: Reply, intent?: Intent): void {
    if (shared !== undefined) this.text.value = shared;
    if (intent?.type === "open_text") {
      this.problem.textContent = error ? (message ?? "") : "";
      if (!error) this.pasted.value = "";
    }
    if (!file) return;
    const href = URL.createObjectURL(new Blob([file.text], { type: file.type }));
    h("a", { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
  }
}
