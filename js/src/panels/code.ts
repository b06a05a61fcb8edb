/** A panel of code or output, ready to copy. */

import { button, h } from "../dom";
import type { Words } from "../words";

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

export class TextPanel {
  readonly element: HTMLElement;
  private readonly text = h("textarea", { readonly: "" });
  private shown = "";

  constructor(
    words: Words,
    readonly title: string,
    description: string,
    say: (message: string) => void,
  ) {
    this.text.ariaLabel = description;
    const copy = async () => say(await copyText(words, this.text.value, this.text));
    this.element = h("div", { class: "sw-code" }, button(words.tr("Copy"), copy), this.text);
  }

  show(text: string): void {
    if (text === this.shown || this.element.hidden) return;
    this.text.value = this.shown = text;
    this.text.scrollTop = this.text.scrollHeight;
  }
}
