// A text area that indents and numbers its lines. Tab does not indent: it moves the focus on, as in
// any other field.

import { addElement, byId, part } from "../dom.js";

const INDENT = "    ";
const CLOSERS = "}])";

export class Editor {
  field = byId("source", HTMLTextAreaElement);
  gutter = part("gutter");
  isReplacing = false;

  /** @param {(text: string) => void} onChange */
  constructor(onChange) {
    const { field } = this;
    field.addEventListener("input", () => {
      this.mark(undefined);
      onChange(field.value);
    });
    field.addEventListener("scroll", () => this.gutter.scrollTo(0, field.scrollTop));
    // A phone's keyboard sends no key events, only input events.
    field.addEventListener("beforeinput", (event) => this.edits(event) && event.preventDefault());
    field.addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey) || event.altKey || !["[", "]"].includes(event.key)) return;
      event.preventDefault();
      this.shift(event.key === "]");
    });
  }

  /**
   * The editor's text, without what copying from a web page adds: odd spaces, and the fences of a
   * code block.
   */
  get code() {
    return this.field.value
      .replaceAll("\u00a0", " ")
      .replace(/[\u200b\ufeff]/g, "")
      .replace(/^ *```.*/gm, "");
  }

  /** @param {string} text */
  open(text) {
    this.field.value = text;
    this.mark(undefined);
  }

  /** @param {number | undefined} line Counted from 1. */
  mark(line) {
    const count = this.field.value.split("\n").length;
    this.gutter.replaceChildren();
    for (let number = 1; number <= count; number++) {
      addElement(this.gutter, "div", String(number)).classList.toggle("marked", number === line);
    }
    this.gutter.scrollTo(0, this.field.scrollTop);
  }

  /** @param {number} line Counted from 1. */
  select(line) {
    const lines = this.field.value.split("\n");
    const end = lines.slice(0, line).join("\n").length;
    this.field.focus();
    this.field.setSelectionRange(end - (lines[line - 1] ?? "").trimStart().length, end);
    this.field.scrollTop = ((line - 4) * this.field.scrollHeight) / lines.length;
  }

  /**
   * Replaces a range of the text in a way that the user can undo, unlike setting the field's value.
   */
  replace(/** @type {string} */ text, start = 0, end = this.field.value.length) {
    this.field.focus();
    this.field.setSelectionRange(start, end);
    this.isReplacing = true;
    if (!document.execCommand(text ? "insertText" : "delete", false, text)) {
      this.field.setRangeText(text, start, end, "end");
      this.field.dispatchEvent(new Event("input"));
    }
    this.isReplacing = false;
  }

  /**
   * Handles the inputs that affect indentation: a line break, and a backspace or a closing bracket
   * within an indent. Returns whether it handled the input.
   */
  edits(/** @type {InputEvent} */ { inputType, data }) {
    const { value, selectionStart: start, selectionEnd: end } = this.field;
    const before = value.slice(0, start).split("\n").at(-1) ?? "";
    const indent = before.slice(0, before.length - before.trimStart().length);
    const isInIndent = start === end && /^ +$/.test(before);
    const outdented = start - (((before.length - 1) % INDENT.length) + 1);
    if (this.isReplacing) return false;
    if (inputType === "insertLineBreak") {
      this.replace(`\n${indent}${/[:{[(]\s*$/.test(before) ? INDENT : ""}`, start, end);
    } else if (isInIndent && inputType === "deleteContentBackward") this.replace("", outdented, end);
    else if (isInIndent && data?.length === 1 && CLOSERS.includes(data)) this.replace(data, outdented, end);
    else return false;
    return true;
  }

  /** Moves the selected lines in or out by one level. */
  shift(/** @type {boolean} */ isInward) {
    const { value, selectionStart, selectionEnd } = this.field;
    const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
    const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
    const lines = value.slice(start, end);
    const text = isInward ? lines.replace(/^/gm, INDENT) : lines.replace(/^( {1,4}|\t)/gm, "");
    if (text === lines) return;
    this.replace(text, start, end);
    if (selectionStart < selectionEnd) this.field.setSelectionRange(start, start + text.length);
  }
}
