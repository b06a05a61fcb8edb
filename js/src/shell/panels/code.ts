/** The panels of code and of a bot's output, ready to copy. */

import type { Code, Snapshot } from "../connection/protocol";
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
  private latest: Code | null = null;
  private earlier?: Code;
  private asked = 0;

  constructor(private readonly context: PanelContext) {
    super(context, "Python", context.words.tr("Python for this game"));
  }

  isWanted = () => this.context.model.get("show_code");
  closed = () => this.context.toggle("show_code");

  show({ code }: Snapshot): void {
    this.latest = code;
    if (code?.earlier && code.earlier !== this.asked && !this.element.hidden) {
      this.asked = code.earlier;
      this.context.fetch({ type: "earlier_code" }, (part) => this.heard(part), true);
    }
    this.join(this.earlier);
  }

  private heard(part: Code): void {
    if (part.earlier !== this.asked) this.asked = 0; // the game had moved on
    this.join(part);
  }

  /** Until the start of a long script has come, the last whole one stays. */
  private join(earlier: Code | undefined): void {
    this.earlier = earlier;
    const code = this.latest;
    if (!code?.earlier) this.write(code?.text ?? "");
    else if (code.earlier === earlier?.earlier) this.write(earlier.text + code.text);
  }
}

export class Output extends TextPanel implements Panel {
  constructor(context: PanelContext) {
    const { tr } = context.words;
    super(context, tr("Bot output"), tr("What the bot has printed"));
  }

  isWanted = ({ output }: Snapshot) => output !== "";
  show = ({ output }: Snapshot) => this.write(output);
}
