/** The panels of code and of a bot's output, ready to copy. */

import type { Snapshot } from "../connection/protocol";
import { button, h } from "../dom";
import type { Words } from "../words";
import type { Panel, PanelContext } from "./panel";

/** Copies `code`, which `element` shows, and gives the message to say. */
export async function copyText({ tr }: Words, code: string, element: HTMLElement): Promise<string> {
  if (element instanceof HTMLTextAreaElement) element.select();
  else getSelection()?.selectAllChildren(element);
  try {
    await navigator.clipboard.writeText(code);
    return tr("Copied.");
  } catch {
    return tr("The browser would not copy. The code is selected: press Ctrl+C.");
  }
}

class TextPanel {
  readonly element: HTMLElement;
  private readonly text = h("textarea", { readonly: "" });
  private shown = "";

  constructor(
    { words, say }: PanelContext,
    readonly title: string,
    description: string,
  ) {
    this.text.ariaLabel = description;
    const copy = async () => say(await copyText(words, this.text.value, this.text));
    this.element = h("div", { class: "sw-code" }, button(words.tr("Copy"), copy), this.text);
  }

  protected write(text: string): void {
    if (text === this.shown || this.element.hidden) return;
    this.text.value = this.shown = text;
    this.text.scrollTop = this.text.scrollHeight;
  }
}

export class Python extends TextPanel implements Panel {
  constructor(private readonly context: PanelContext) {
    super(context, "Python", context.words.tr("Python for this game"));
  }

  isWanted = () => this.context.model.get("show_code");
  closed = () => this.context.toggle("show_code");
  show = ({ code }: Snapshot) => this.write(code ?? "");
}

export class Output extends TextPanel implements Panel {
  constructor(context: PanelContext) {
    const { tr } = context.words;
    super(context, tr("Bot output"), tr("What the bot has printed"));
  }

  isWanted = ({ output }: Snapshot) => output !== "";
  show = ({ output }: Snapshot) => this.write(output);
}
