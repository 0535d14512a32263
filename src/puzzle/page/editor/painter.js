// Draws the editor's line numbers and its text in colour. A text area has only one colour, so its
// own letters are transparent, and a coloured copy lies exactly over them.

import { addElement, part } from "../dom.js";
import { clamp } from "../model/puzzle.js";
import { bracketPartners, tokensOf } from "./syntax.js";

/** A longer text is drawn in one colour, since colouring it would slow down every key. */
const MOST_COLOURED_CHARACTERS = 20_000;

export class Painter {
  gutter = part("gutter");
  copy = part("coloured");
  /** @type {Map<number, HTMLElement>} Each token's element, by its position in the text. */
  elements = new Map();
  /** @type {Map<number, number>} */
  partners = new Map();

  /** @param {HTMLTextAreaElement} field */
  constructor(field) {
    this.field = field;
    field.addEventListener("scroll", () => this.followScroll());
    document.addEventListener("selectionchange", () => this.markBrackets());
  }

  /** @param {string} language */
  paint(language) {
    const text = this.field.value;
    const tokens = text.length > MOST_COLOURED_CHARACTERS ? [] : tokensOf(text, language);
    this.partners = bracketPartners(tokens);
    this.elements.clear();
    this.copy.replaceChildren();
    let painted = 0;
    for (const token of tokens) {
      this.copy.append(text.slice(painted, token.start));
      const element = addElement(this.copy, "span", token.text);
      element.className = token.kind;
      this.elements.set(token.start, element);
      painted = token.start + token.text.length;
    }
    this.copy.append(text.slice(painted));
    this.numberLines(text.split("\n").length);
    this.markBrackets();
    this.followScroll();
  }

  /** @param {number} count */
  numberLines(count) {
    for (const number of [...this.gutter.children].slice(count)) number.remove();
    for (let line = this.gutter.childElementCount + 1; line <= count; line++) addElement(this.gutter, "div", `${line}`);
  }

  /** @param {number} line Counted from 1, or 0 to mark none. */
  markLine(line) {
    this.gutter.querySelector(".marked")?.classList.remove("marked");
    this.gutter.children[line - 1]?.classList.add("marked");
  }

  /** Marks the bracket beside the caret, and its partner. */
  markBrackets() {
    for (const element of this.copy.querySelectorAll(".paired")) element.classList.remove("paired");
    const caret = this.field.selectionEnd;
    const bracket = this.partners.has(caret - 1) ? caret - 1 : caret;
    const partner = this.partners.get(bracket);
    if (partner === undefined) return;
    for (const position of [bracket, partner]) this.elements.get(position)?.classList.add("paired");
  }

  followScroll() {
    const { scrollLeft, scrollTop } = this.field;
    this.copy.style.translate = `${-scrollLeft}px ${-scrollTop}px`;
    this.gutter.scrollTo(0, scrollTop);
  }

  /** Scrolls to the caret. A browser does that for what is typed, but not for what a script writes. */
  revealCaret() {
    const { field } = this;
    const lines = field.value.slice(0, field.selectionEnd).split("\n");
    const { lineHeight, fontSize } = getComputedStyle(field);
    const height = Number.parseFloat(lineHeight);
    // A letter of a monospaced font is about this wide.
    const width = 0.6 * Number.parseFloat(fontSize);
    const top = (lines.length - 1) * height;
    const left = lines[lines.length - 1].length * width;
    field.scrollTo(
      clamp(field.scrollLeft, left + 4 * width - field.clientWidth, left - 4 * width),
      clamp(field.scrollTop, top + 2 * height - field.clientHeight, top),
    );
  }
}
