/** The panel that copies a game out, and opens one that is pasted in. */

import { ICONS } from "../bars/icons";
import type { Download, Reply, Snapshot } from "../connection/protocol";
import { button, h } from "../dom";
import { copyText } from "./code";
import type { Panel, PanelContext } from "./panel";

/** A download may begin some time after its click. */
const KEEP_FILE_MS = 60_000;

export class Share implements Panel {
  readonly title: string;
  readonly element: HTMLElement;
  readonly menu = { icon: ICONS.Share, place: 70 };
  private readonly text = h("textarea", { readonly: "", rows: "2" });
  private readonly pasted = h("textarea", { rows: "2", spellcheck: "false" });
  private readonly problem = h("p", { class: "sw-warning", role: "alert" });
  private readonly output: HTMLElement;
  private askedAt?: number;

  constructor(private readonly context: PanelContext) {
    const { ask, fetch, say, words } = context;
    const { tr } = words;
    this.title = tr("Share or open");
    this.text.ariaLabel = tr("This game, as text");
    this.pasted.ariaLabel = this.pasted.placeholder = tr("Paste a game here");
    const copy = async () => say(await copyText(words, this.text.value, this.text));
    const python = button(tr("Show Python"), () => context.toggle("show_code"));
    python.dataset.option = "show_code";
    this.output = button(tr("Bot output"), () => context.open("Output"));
    this.element = h(
      "div",
      { class: "sw-share" },
      h("div", { class: "sw-offer" }, this.text, button(tr("Copy the game"), copy)),
      h(
        "div",
        { class: "sw-offer sw-not-in-overlay" },
        this.pasted,
        button(tr("Open it"), () =>
          ask({ type: "open_text", text: this.pasted.value }, this.opened),
        ),
        this.problem,
      ),
      h(
        "div",
        { class: "sw-offer" },
        button(tr("Download a replay"), () => fetch({ type: "download", what: "page" }, save)),
        button(tr("Download a picture"), () => fetch({ type: "download", what: "picture" }, save)),
        python,
        this.output,
      ),
    );
  }

  show({ revision, output }: Snapshot): void {
    this.output.hidden = !output;
    if (this.element.hidden || revision === this.askedAt) return;
    this.askedAt = revision;
    this.context.fetch({ type: "share" }, (text) => {
      this.text.value = text;
    });
  }

  private readonly opened = ({ error, message }: Reply) => {
    this.problem.textContent = error ? (message ?? "") : "";
    if (!error) this.pasted.value = "";
  };
}

export function save({ name, type, text }: Download): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}
