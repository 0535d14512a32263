// The code editor: a text area that shows a draft, and writes each change to it.

/** @import { Draft, Versions } from "../memory/draft.js" */
/** @import { Selected } from "./typing.js" */
import { byId, onClick, part } from "../dom.js";
import { Painter } from "./painter.js";
import { afterInput, afterShift, afterTab } from "./typing.js";

/** Undo takes back an unbroken run of one of these inputs as a whole. */
const TYPING_INPUTS = ["insertText", "insertCompositionText", "deleteContentBackward", "deleteContentForward"];

/**
 * Where a change from `before` to `after` ends, as a position in `after`.
 * @type {(before: string, after: string) => number}
 */
function endOfChange(before, after) {
  let shared = 0;
  while (shared < after.length && after.at(-1 - shared) === before.at(-1 - shared)) shared++;
  return after.length - shared;
}

export class Editor {
  field = byId("source", HTMLTextAreaElement);
  painter = new Painter(this.field);
  /** @type {{inputType: string, caret: number} | undefined} The last input, and where it left the caret. */
  lastInput;
  continuesLastInput = false;

  /**
   * @param {Draft} draft
   * @param {() => void} onChange
   */
  constructor(draft, onChange) {
    this.draft = draft;
    this.onChange = onChange;
    // A phone's keyboard sends no key events, only input events.
    this.field.addEventListener("beforeinput", (event) => this.helpWithInput(event));
    this.field.addEventListener("input", (event) => this.save(event instanceof InputEvent ? event.inputType : ""));
    this.field.addEventListener("keydown", (event) => this.takeKey(event));
    part("editor").addEventListener("blur", () => this.field.removeAttribute("tabindex"));
    onClick("undo-code", () => this.goTo("earlier"));
    onClick("redo-code", () => this.goTo("later"));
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

  /** @returns {Selected} */
  get selected() {
    return { text: this.field.value, start: this.field.selectionStart, end: this.field.selectionEnd };
  }

  /** @param {Selected} selected */
  set selected({ text, start, end }) {
    if (text !== this.field.value) this.field.value = text;
    this.field.setSelectionRange(start, end);
    this.painter.revealCaret();
  }

  /** Shows `draft` as it is kept now. If the text differs, the caret goes to the difference. */
  open(draft = this.draft) {
    this.draft = draft;
    const { text } = draft;
    if (text !== this.field.value) {
      const caret = endOfChange(this.field.value, text);
      this.selected = { text, start: caret, end: caret };
    }
    this.showChange();
  }

  /** @param {keyof Versions} way */
  goTo(way) {
    this.draft.goTo(way);
    this.open();
  }

  startOver() {
    this.draft.write(this.draft.stub, false);
    this.open();
  }

  /** @param {number} line Counted from 1. */
  selectLine(line) {
    const text = this.field.value;
    const lines = text.split("\n");
    const end = lines.slice(0, line).join("\n").length;
    this.field.focus();
    this.selected = { text, start: end - (lines[line - 1] ?? "").trimStart().length, end };
  }

  /** @param {InputEvent} event */
  helpWithInput(event) {
    const { inputType } = event;
    const { selected, lastInput } = this;
    // The browser's own undo knows nothing of languages, reloads or other tabs, so the draft's is used.
    if (inputType === "historyUndo" || inputType === "historyRedo") {
      event.preventDefault();
      if (document.activeElement === this.field) this.goTo(inputType === "historyUndo" ? "earlier" : "later");
      return;
    }
    const isAtLastCaret = selected.start === selected.end && selected.end === lastInput?.caret;
    this.continuesLastInput = isAtLastCaret && inputType === lastInput?.inputType && TYPING_INPUTS.includes(inputType);
    const helped = event.cancelable && afterInput(selected, event);
    if (!helped) return;
    event.preventDefault();
    this.selected = helped;
    this.save(inputType);
  }

  /** @param {KeyboardEvent} event */
  takeKey(event) {
    const { ctrlKey, metaKey, altKey, shiftKey } = event;
    // On a keyboard with another alphabet, a shortcut is known by the key's position.
    const key = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
    const edit = (/** @type {Selected} */ selected) => {
      this.selected = selected;
      this.save("indent");
    };
    /** @type {Record<string, () => void>} */
    const actions = {
      tab: () => edit(shiftKey ? afterShift(this.selected, false) : afterTab(this.selected)),
      escape: () => this.leave(),
      "ctrl+]": () => edit(afterShift(this.selected, true)),
      "ctrl+[": () => edit(afterShift(this.selected, false)),
      "ctrl+z": () => this.goTo(shiftKey ? "later" : "earlier"),
      "ctrl+y": () => this.goTo("later"),
    };
    const action = actions[`${ctrlKey || metaKey ? "ctrl+" : ""}${key.toLowerCase()}`];
    if (!action || altKey || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  /**
   * Moves the focus to the editor's frame. Until the focus moves on, Tab skips the text area, which
   * would otherwise catch it again.
   */
  leave() {
    this.field.tabIndex = -1;
    part("editor").focus();
  }

  /** @param {string} inputType */
  save(inputType) {
    this.draft.write(this.field.value, this.continuesLastInput);
    this.lastInput = { inputType, caret: this.field.selectionEnd };
    this.continuesLastInput = false;
    this.showChange();
  }

  showChange() {
    const { earlier, later } = this.draft.versions;
    part("undo-code").ariaDisabled = String(earlier.length === 0);
    part("redo-code").ariaDisabled = String(later.length === 0);
    part("unsaved").hidden = this.draft.isSaved;
    this.painter.paint(this.draft.language);
    this.onChange();
  }
}
