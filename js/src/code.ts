/** The Python for the moves made by hand, ready to copy. */
import { button, h } from "./dom";

const MOST_LINES = 1000;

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
    const copy = async () => {
      this.text.select();
      try {
        await navigator.clipboard.writeText(this.text.value);
        say("Copied.");
      } catch {
        say("The browser would not copy. The code is selected: press Ctrl+C.");
      }
    };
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
    const seeks = [line, this.lines.at(-1)].every((code) => code?.startsWith("game.seek("));
    this.write([...this.lines.slice(-MOST_LINES + 1, seeks ? -1 : undefined), line]);
  }

  show(shown: boolean): void {
    this.element.hidden = !shown;
    this.text.scrollTop = this.text.scrollHeight;
  }

  private write(lines: string[]): void {
    this.lines = lines;
    this.text.value = lines.join("\n");
    if (!this.element.hidden) this.text.scrollTop = this.text.scrollHeight;
  }
}
