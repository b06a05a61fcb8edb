/** What the board needs to know about the notebook around it. */

/** The height of a notebook's menus, tabs and status bar. */
const HOST_CHROME = 128;
const BROWSER_CHROME = 140;

const DARK = [
  'body[data-jp-theme-light="false"]', // JupyterLab, Notebook, Voila
  "body.dark", // marimo, and our own page
  "html[theme=dark] body", // Colab
  'body[data-vscode-theme-kind="vscode-dark"]',
  'body[data-vscode-theme-kind="vscode-high-contrast"]',
].join();

export const reducedMotion = /* @__PURE__ */ matchMedia("(prefers-reduced-motion: reduce)");

/** The event by which the page of `spider-widget play` tells its board that Python has gone. */
export const HOST_GONE = "sw-host-gone";

/** Whether it is in the page of `spider-widget play`, whose player has no cells. */
export function isAlone(element: Element): boolean {
  return !!element.closest(".sw-whole-window");
}

export function hostIsDark(): boolean {
  return document.body.matches(DARK);
}

/** Calls back when the host's theme, or the player's wish for less motion, may have changed. */
export function watchAppearance(callback: () => void, signal: AbortSignal): void {
  const observer = new MutationObserver(callback);
  observer.observe(document.body, { attributes: true });
  observer.observe(document.documentElement, { attributes: true });
  signal.addEventListener("abort", () => observer.disconnect());
  reducedMotion.addEventListener("change", callback, { signal });
}

interface Signal<Value> {
  connect(slot: (sender: unknown, value: Value) => void): void;
  disconnect(slot: (sender: unknown, value: Value) => void): void;
}

interface KernelMessage {
  header: { msg_type: string; session: string };
}

/** As much as we use of the kernel connection that Jupyter's widget managers have. */
interface Kernel {
  statusChanged?: Signal<string>;
  disposed?: Signal<void>;
  iopubMessage?: Signal<KernelMessage>;
}

/** Calls back when the kernel behind a widget is known to be gone, or may have been replaced. */
export function watchKernel(
  element: Element,
  manager: unknown,
  { gone, doubtful }: { gone(): void; doubtful(): void },
  signal: AbortSignal,
): void {
  // Jupyter marks a view this way if it was made without a kernel, but not if it loses one later.
  if (element.classList.contains("jupyter-widgets-disconnected")) gone();
  element.addEventListener(HOST_GONE, gone, { signal });
  const kernel = (manager as { kernel?: Kernel } | undefined)?.kernel;
  const onStatus = (_: unknown, status: string) => {
    if (["restarting", "autorestarting", "dead"].includes(status)) gone();
  };
  // A page is not told of a restart from another tab. But each kernel process signs its messages.
  let session: string | undefined;
  const onMessage = (_: unknown, { header }: KernelMessage) => {
    if (header.msg_type !== "status" || header.session === session) return;
    const isChange = session !== undefined;
    session = header.session;
    if (isChange) doubtful();
  };
  kernel?.iopubMessage?.connect(onMessage);
  kernel?.statusChanged?.connect(onStatus);
  kernel?.disposed?.connect(gone);
  signal.addEventListener("abort", () => {
    kernel?.iopubMessage?.disconnect(onMessage);
    kernel?.statusChanged?.disconnect(onStatus);
    kernel?.disposed?.disconnect(gone);
  });
}

/**
 * The most height that `element` can take and still be seen whole, with no scrollbar. `extra` is
 * height that need not fit in the window, but must in a box of limited height.
 */
export function roomFor(element: Element, extra: number): number {
  // A frame around an output grows with its content, so its height says nothing.
  const page = window.top === window ? innerHeight : screen.availHeight - BROWSER_CHROME;
  let room = page - HOST_CHROME;
  for (let outer = parentOf(element); outer; outer = parentOf(outer)) {
    const { maxHeight, paddingTop, paddingBottom } = getComputedStyle(outer);
    if (!/^[\d.]+px$/.test(maxHeight)) continue;
    const padding = Number.parseFloat(paddingTop) + Number.parseFloat(paddingBottom);
    room = Math.min(room, Number.parseFloat(maxHeight) - padding - 8 - extra);
  }
  return room;
}

/** marimo draws widgets in a shadow root, and re-runs cells only when the page writes a trait. */
export function isReactiveHost(element: Element): boolean {
  return element.getRootNode() instanceof ShadowRoot;
}

function parentOf(element: Element): Element | null {
  return element.parentNode instanceof ShadowRoot ? element.parentNode.host : element.parentElement;
}

/** When Jupyter has settled after running a cell, and again in case it was slow. */
const SETTLED_MS = [250, 900];

/** Shift+Enter scrolls to the next cell, which can leave a new board's top above the window. */
export function keepInWindow(host: HTMLElement, signal: AbortSignal): void {
  const watch = new AbortController();
  signal.addEventListener("abort", () => watch.abort());
  for (const type of ["wheel", "keydown", "pointerdown"])
    window.addEventListener(type, () => watch.abort(), { capture: true, signal: watch.signal });
  const check = () => {
    const scroller = host.closest(".jp-WindowedPanel-outer");
    const wasJustRun = host.closest(".jp-Cell")?.nextElementSibling?.matches(".jp-mod-active");
    if (watch.signal.aborted || !scroller || !wasJustRun) return;
    const hidden = scroller.getBoundingClientRect().top - host.getBoundingClientRect().top;
    if (hidden > 0) scroller.scrollTop -= hidden + 4;
  };
  for (const delay of SETTLED_MS) setTimeout(check, delay);
  setTimeout(() => watch.abort(), Math.max(...SETTLED_MS) + 1);
}
