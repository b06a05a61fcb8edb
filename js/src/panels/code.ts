/** The Python for the moves made by hand, ready to copy. */
import { button, h } from "../dom";

const MOST_LINES = 1000;

/** Copies `code`, which `element` shows, and gives the message to say. */
export async function copyText(code: string, element: HTMLElement): Promise<string> {
  if (element instanceof HTMLTextAreaElement) element.select();
  else getSelection()?.selectAllChildren(element);
  try {
    await navigator.clipboard.writeText(code);
    return "Copied.";
  } catch {
    return "The browser would not copy. The code is selected: press Ctrl+C.";
  }
}

export class CodePanel {
  readonly element: HTMLElement;
  private readonly text = h("textarea", {
    readonly: "",
    rows: "3",
    "aria-label": "Python for your moves",
    placeholder: "Make a move, and its Python appears here.",
  });
  private lines: string[] = [];

  constructor(say: (message: string) => void) {
    const copy = async () => say(await copyText(this.text.value, this.text));
    const clear = () => this.write([]);
    this.element = h(
      "div",
      { class: "sw-code", hidden: "" },
      this.text,
      button("Copy", copy),
      button("Clear", clear),
    );
  }

  add(line: string): void {
    const seeks = [line, this.lines.at(-1)].every((code) => code?.includes("game.seek("));
    this.write([...this.lines.slice(-MOST_LINES + 1, seeks ? -1 : undefined), line]);
  }

  show(shown: boolean): void {
    if (shown !== this.element.hidden) return;
    this.element.hidden = !shown;
    this.text.scrollTop = this.text.scrollHeight;
  }

  private write(lines: string[]): void {
    this.lines = lines;
    this.text.value = lines.join("\n");
    if (!this.element.hidden) this.text.scrollTop = this.text.scrollHeight;
  }
}
