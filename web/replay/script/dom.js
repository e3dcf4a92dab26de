// Finds and makes elements. Text only ever becomes text nodes, never markup.

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} named ${id}`);
  return element;
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * Leaves equal text alone, so that a selection in it stays and a screen reader does not repeat it.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes, ...children) {
  const element = setAttributes(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @param {Attributes} attributes
 * @param {string} text
 * @param {(event: Event) => void} onClick
 */
export function button(attributes, text, onClick) {
  const element = html("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.append(...children);
  return setAttributes(element, attributes);
}

/**
 * Picks the next or previous choice of a list, if there is one.
 * @param {string} id
 * @param {1 | -1} by
 */
export function shiftChoice(id, by) {
  const list = byId(id, HTMLSelectElement);
  if (!list.options[list.selectedIndex + by]) return;
  list.selectedIndex += by;
  list.dispatchEvent(new Event("change"));
}

/** In milliseconds. */
const REMARK_TIME = 5000;

/** @param {string} text It is shown for a moment, in place of any earlier one. */
export function remark(text) {
  const element = html("p", { id: "remark", role: "alert" }, text);
  document.getElementById("remark")?.remove();
  document.body.append(element);
  setTimeout(() => element.remove(), REMARK_TIME);
}
