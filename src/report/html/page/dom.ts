export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number>;

/** Strings become text nodes, so no name, source or output can become markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: keyof SVGElementTagNameMap, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

export function badge(verdict: string, text: string = verdict): HTMLElement {
  return el('span', { class: `badge ${verdict}` }, text);
}

/** A fold whose content is made when it is first opened. */
export function fold(summary: Child[], content: () => Child[]): HTMLDetailsElement {
  const details = el('details', {}, el('summary', {}, ...summary));
  details.addEventListener('toggle', () => fill(details, {}, content()), { once: true });
  return details;
}
