// Finds and creates the page's elements. Text is always inserted as text, never as HTML.

import { figure } from "./words.js";

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page lacks #${id}`);
  return found;
}

/** @type {(id: string) => HTMLElement} */
export const part = (id) => byId(id, HTMLElement);

/** @type {(id: string) => HTMLInputElement} */
export const input = (id) => byId(id, HTMLInputElement);

/** @type {(id: string, action: () => void) => void} */
export const onClick = (id, action) => part(id).addEventListener("click", action);

// Switches are buttons, because a browser restores the state of radio buttons and checkboxes
// without telling the script.

/** @type {(id: string) => boolean} */
export const isOn = (id) => part(id).ariaPressed === "true";

/** @type {(id: string, on: boolean) => void} */
export function setOn(id, on) {
  part(id).ariaPressed = String(on);
}

/**
 * Shows the elements whose `data-KEY` attribute lists `name`, and hides the other elements that
 * have that attribute.
 * @type {(key: string, name: string) => void}
 */
export function showOnly(key, name) {
  for (const element of document.querySelectorAll(`[data-${key}]`)) {
    element.toggleAttribute("hidden", !element.matches(`[data-${key}~="${name}"]`));
  }
}

/** @type {(element: Element, text: string) => void} */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {(id: string, value: number) => void} */
export const showNumber = (id, value) => setText(part(id), figure(value));

/** @type {(text: string, tone?: "plain" | "good" | "wasted" | "bad") => void} */
export function say(text, tone = "plain") {
  part("status").dataset.tone = tone;
  setText(part("status"), text);
}

/** @type {(parent: Element, tag: string, text?: string) => HTMLElement} */
export const addElement = (parent, tag, text = "") =>
  parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }));

/** @type {(parent: Element, tag: string, attributes: Record<string, string | number>) => SVGElement} */
export function addShape(parent, tag, attributes) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  return parent.appendChild(shape);
}

/**
 * Adds text centred on a point. The text is set large and then scaled down, because browsers refuse
 * very small fonts.
 * @type {(parent: Element, at: number[], size: number, text?: string | number) => SVGElement}
 */
export function addLabel(parent, [x, y], size, text = "") {
  const transform = `translate(${x} ${y}) scale(${size / 100})`;
  const label = addShape(parent, "text", { transform, "font-size": 100 });
  label.textContent = String(text);
  return label;
}

/**
 * Scrolls the page just enough to show everything from `first` down to `last`. If that does not
 * fit, `first` is shown.
 * @type {(first: Element, last?: Element) => void}
 */
export function bringIntoSight(first, last = first) {
  for (const element of [last, first]) element.scrollIntoView({ block: "nearest" });
}

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
