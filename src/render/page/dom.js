// Finding, making and wording the page's parts. Text only ever goes in as text.

/** @import { Point, Slide } from "./model.js" */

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

/** @type {(id: string) => HTMLInputElement} */
export const input = (id) => byId(id, HTMLInputElement);

/** @type {(id: string, action: () => void) => void} */
export const onClick = (id, action) => byId(id, HTMLElement).addEventListener("click", action);

/** @type {(element: Element, text: string) => void} */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {(id: string, value: number) => void} */
export const showNumber = (id, value) => setText(byId(id, HTMLElement), value.toLocaleString("en"));

/** @type {(text: string, tone?: "plain" | "good" | "wasted" | "bad") => void} */
export function say(text, tone = "plain") {
  const status = byId("status", HTMLElement);
  status.dataset.tone = tone;
  setText(status, text);
}

/** @type {(parent: Element, tag: string, attributes: Record<string, string | number>) => SVGElement} */
export function addShape(parent, tag, attributes) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  return parent.appendChild(shape);
}

/**
 * Text centred on a point. It is scaled down, since browsers refuse very small fonts.
 * @type {(parent: Element, at: Point, size: number, text?: string | number) => SVGElement}
 */
export function addLabel(parent, [y, x], size, text = "") {
  const transform = `translate(${x} ${y}) scale(${size / 100})`;
  const label = addShape(parent, "text", { transform, "font-size": 100 });
  label.textContent = String(text);
  return label;
}

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(cell: Point, base: number) => string} */
export const cellName = ([row, col], base) => `(${row + base},\u00a0${col + base})`;

/** @type {(slide: Slide) => string} */
export function directionName({ from, to }) {
  if (from[0] !== to[0]) return to[0] < from[0] ? "up" : "down";
  return to[1] < from[1] ? "left" : "right";
}
