/** Small helpers for building the page. Strings given as children always stay text. */

type Attributes = Record<string, string>;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** An SVG element from our own markup. Never pass it anything that a user wrote. */
export function svg(viewBox: string, markup: string, className: string): SVGSVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  element.setAttribute("viewBox", viewBox);
  element.setAttribute("class", className);
  element.setAttribute("aria-hidden", "true");
  element.innerHTML = markup;
  return element;
}

export function button(label: string, onClick: () => void, className = ""): HTMLButtonElement {
  const element = h("button", { type: "button", class: `sw-button ${className}` }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** `path` is our own drawing, on a square of 24. Styles decide whether the name shows too. */
export function iconButton(name: string, path: string, onClick: () => void): HTMLButtonElement {
  const element = button("", onClick);
  element.title = element.ariaLabel = name;
  element.append(
    svg("0 0 24 24", `<path d="${path}"/>`, "sw-icon"),
    h("span", { class: "sw-name" }, name),
  );
  return element;
}

/** A name that no other view, on this page or another, will have. */
export function uniqueName(): string {
  return `sw${Math.random().toString(36).slice(2, 10)}`;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}
