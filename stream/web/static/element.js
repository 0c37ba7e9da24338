// Strings among the children only ever become text nodes.

export function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

export const byId = (id) => document.getElementById(id);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const percent = (share) => `${Math.round(share * 100)}%`;

export const link = (href, className, ...children) => Object.assign(element("a", className, ...children), { href });

/** With an id, it keeps the focus when its list is drawn again. */
export function button(name, pressed, id) {
  return Object.assign(element("button", "", name), { type: "button", onclick: pressed }, id && { id });
}

/** The map's value for that key, made if there is none. */
export function kept(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

/** Draws, and gives the focus back to whatever has the id of the element that had it. */
export function keepingFocus(draw) {
  const focused = document.activeElement.id;
  draw();
  if (focused && document.activeElement === document.body) byId(focused)?.focus({ preventScroll: true });
}
