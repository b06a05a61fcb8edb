/** Keeps a board's theme and switches in step with its options and its host. */

import type { Table } from "../../table/table";
import { type Model, SWITCHES } from "../connection/protocol";
import { hostIsDark, reducedMotion, watchAppearance } from "../host";

/** `changed` is called after an option has. A button with `data-option` shows that option. */
export function followAppearance(
  model: Model,
  root: HTMLElement,
  table: Table,
  changed: () => void,
  signal: AbortSignal,
): void {
  const apply = () => {
    const theme = model.get("theme");
    table.animated = model.get("animate") && !reducedMotion.matches;
    root.dataset.theme = theme === "dark" || (theme !== "light" && hostIsDark()) ? "dark" : "light";
    root.classList.toggle("sw-four-colours", model.get("four_color") === true);
    root.classList.toggle("sw-animated", table.animated);
    root.classList.toggle("sw-disabled", model.get("disabled"));
    root.classList.toggle("sw-no-toolbar", !model.get("toolbar"));
    for (const option of SWITCHES) {
      for (const button of root.querySelectorAll(`button[data-option="${option}"]`))
        button.setAttribute("aria-pressed", String(model.get(option) === true));
    }
    changed();
  };
  const options = ["theme", "animate", "disabled", "toolbar", "_settings", ...SWITCHES];
  for (const option of options) model.on(`change:${option}`, apply);
  watchAppearance(apply, signal);
  signal.addEventListener("abort", () => {
    for (const option of options) model.off(`change:${option}`, apply);
  });
  apply();
}
