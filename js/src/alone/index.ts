/** The page of `spider-widget play`. It hosts the same bundle as a notebook, which Python sends. */

import { HOST_GONE } from "../shell/host";
import { Words } from "../shell/words";
import { SocketModel } from "./model";

const RETRY_MS = 700;
const styles = document.head.appendChild(document.createElement("style"));
const dark = matchMedia("(prefers-color-scheme: dark)");
let takeAway = () => {};

function followTheSystem(): void {
  document.body.classList.toggle("dark", dark.matches);
}

function next(target: EventTarget, type: string): Promise<unknown> {
  return new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
}

/** Puts a board in place of the last one. */
async function show(model: SocketModel): Promise<HTMLElement> {
  const code = URL.createObjectURL(new Blob([model.get("_esm")], { type: "text/javascript" }));
  const { default: widget } = await import(code);
  URL.revokeObjectURL(code);
  const name = () => {
    const { language, tr } = new Words(model.get("_words"));
    document.title = tr("Spider Solitaire");
    document.documentElement.lang = language;
  };
  model.on("change:_words", name);
  name();
  takeAway();
  styles.textContent = model.get("_css");
  const el = document.createElement("main");
  el.className = "sw-whole-window";
  document.body.replaceChildren(el);
  takeAway = widget.render({ model, el });
  return el;
}

/** Returns when the connection has ended, or could not be made. */
async function play(): Promise<void> {
  const socket = new WebSocket(`ws://${location.host}/board${location.search}`);
  const model = new SocketModel(socket);
  const closed = next(socket, "close");
  await Promise.race([next(socket, "message"), closed]);
  if (socket.readyState !== WebSocket.OPEN) return;
  const el = await show(model);
  await closed;
  el.dispatchEvent(new Event(HOST_GONE));
}

/** It asks for the page, because browsers wait longer and longer after a failed WebSocket. */
async function programIsBack(): Promise<void> {
  for (;;) {
    // A hidden tab's timers may run only once a minute.
    await new Promise<void>((resolve) => {
      setTimeout(resolve, RETRY_MS);
      document.onvisibilitychange = () => resolve();
    });
    if ((await fetch(location.href).catch(() => undefined))?.ok) return;
  }
}

async function main(): Promise<void> {
  dark.addEventListener("change", followTheSystem);
  followTheSystem();
  for (;;) {
    await play();
    await programIsBack();
  }
}

void main();
