/** A board has a picture in an output of its own, which Python keeps current. See stills.py. */

import type { Model } from "./connection/protocol";
import { h } from "./dom";
import { tellPython } from "./settings";

interface Content {
  data: Record<string, unknown>;
  metadata: Record<string, unknown>;
  transient?: { display_id?: string };
}

interface Outputs {
  length: number;
  get(index: number): Content;
  set(index: number, output: object): void;
}

type Slot = (sender: unknown, message: { content: Content }) => void;

/** As much as we use of JupyterLab's widget manager. Other hosts have none of it. */
interface Manager {
  kernel?: { iopubMessage?: { connect(slot: Slot): void; disconnect(slot: Slot): void } };
  context?: { model?: { cells?: Iterable<{ outputs?: Outputs }> } };
}

export function keepStill(model: Model, host: HTMLElement, signal: AbortSignal): void {
  const name = model.get("_still");
  if (!/^[\w-]+$/.test(name ?? "")) return;
  const style = h("style", {}, `.${name},.jp-OutputArea-child:has(.${name}){display:none}`);
  host.append(style);
  signal.addEventListener("abort", () => style.remove());

  // After a reload, or in a second tab, JupyterLab no longer knows which outputs an update is for.
  const { kernel, context } = (model.widget_manager ?? {}) as Manager;
  const onMessage: Slot = (_, { content: { data, metadata, transient } }) => {
    const id = transient?.display_id;
    if (!id || metadata?.spider_widget !== id) return;
    for (const { outputs } of context?.model?.cells ?? []) {
      for (let n = 0; outputs && n < outputs.length; n++) {
        const old = outputs.get(n);
        if (old.metadata.spider_widget === id && old.data["text/html"] !== data["text/html"])
          outputs.set(n, { output_type: "display_data", data, metadata });
      }
    }
  };
  if (!context || !kernel?.iopubMessage) return;
  kernel.iopubMessage.connect(onMessage);
  signal.addEventListener("abort", () => kernel.iopubMessage?.disconnect(onMessage));
  tellPython(() => model.send({ type: "still" })); // as the file may be older than the game
}
