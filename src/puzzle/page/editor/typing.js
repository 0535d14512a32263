// What a key does in a code editor beyond typing itself: indents, and brackets that come in pairs.
// Nothing here touches the DOM.

import { CLOSERS, OPENERS } from "./syntax.js";

/**
 * @typedef {object} Selected A text with its selection. A bare caret has `start` equal to `end`.
 * @property {string} text
 * @property {number} start
 * @property {number} end
 */

const INDENT = "    ";

/** @type {(text: string, at: number) => number} */
const lineStart = (text, at) => text.slice(0, at).lastIndexOf("\n") + 1;

/** @type {(selected: Selected) => string} */
const lineBeforeCaret = ({ text, start }) => text.slice(lineStart(text, start), start);

/** @type {(selected: Selected) => boolean} */
const isInIndent = (selected) => selected.start === selected.end && /^ +$/.test(lineBeforeCaret(selected));

/** @type {(selected: Selected) => boolean} */
const isInEmptyPair = ({ text, start, end }) => ["()", "[]", "{}"].includes(text.slice(start - 1, end + 1));

/**
 * Replaces the selection with `before` and `after`, and puts the caret between them.
 * @type {(selected: Selected, before: string, after?: string) => Selected}
 */
function inserted({ text, start, end }, before, after = "") {
  const caret = start + before.length;
  return { text: text.slice(0, start) + before + after + text.slice(end), start: caret, end: caret };
}

/**
 * Selects the last level of the indent before the caret.
 * @type {(selected: Selected) => Selected}
 */
function lastIndentLevel(selected) {
  const spaces = lineBeforeCaret(selected).length % INDENT.length || INDENT.length;
  return { ...selected, start: selected.start - spaces };
}

/** @type {(selected: Selected) => Selected} */
function afterLineBreak(selected) {
  const line = lineBeforeCaret(selected);
  const newLine = `\n${line.slice(0, line.length - line.trimStart().length)}`;
  const opensBlock = /[:{[(]$/.test(line.trimEnd());
  return inserted(selected, opensBlock ? newLine + INDENT : newLine, isInEmptyPair(selected) ? newLine : "");
}

/** @type {(selected: Selected) => Selected | undefined} */
function afterBackspace(selected) {
  const { text, start, end } = selected;
  if (isInEmptyPair(selected)) return inserted({ text, start: start - 1, end: end + 1 }, "");
  return isInIndent(selected) ? inserted(lastIndentLevel(selected), "") : undefined;
}

/**
 * An opening bracket wraps the selection. At a caret it brings its partner, unless it is typed in
 * front of code, which it is probably meant to enclose.
 * @type {(selected: Selected, opener: string) => Selected | undefined}
 */
function afterOpener(selected, opener) {
  const { text, start, end } = selected;
  const closer = CLOSERS[OPENERS.indexOf(opener)];
  if (start < end) return { ...inserted(selected, opener + text.slice(start, end), closer), start: start + 1 };
  return /^[^\s)\]},;:]/.test(text.charAt(end)) ? undefined : inserted(selected, opener, closer);
}

/**
 * A closing bracket steps over one that is already there, so that typing both brackets of a pair
 * gives one pair. On an empty line, it steps over one that waits on the next line.
 * @type {(selected: Selected, closer: string) => Selected | undefined}
 */
function afterCloser(selected, closer) {
  const { text, start, end } = selected;
  const opener = OPENERS[CLOSERS.indexOf(closer)];
  const mayStepOver = start === end && text.split(opener).length <= text.split(closer).length;
  if (mayStepOver && text[end] === closer) return { text, start: end + 1, end: end + 1 };
  if (!isInIndent(selected)) return undefined;
  const outdented = lastIndentLevel(selected);
  const waiting = `\n${lineBeforeCaret(outdented)}${closer}`;
  const isWaiting = mayStepOver && text.startsWith(waiting, end);
  return inserted({ ...outdented, end: isWaiting ? end + waiting.length : end }, closer);
}

/**
 * The text after an input, or undefined if the input needs no help from the editor.
 * @type {(selected: Selected, input: {inputType: string, data: string | null}) => Selected | undefined}
 */
export function afterInput(selected, { inputType, data }) {
  if (inputType === "insertLineBreak") return afterLineBreak(selected);
  if (inputType === "deleteContentBackward") return afterBackspace(selected);
  if (inputType !== "insertText" || data?.length !== 1) return undefined;
  if (OPENERS.includes(data)) return afterOpener(selected, data);
  return CLOSERS.includes(data) ? afterCloser(selected, data) : undefined;
}

/**
 * Moves the selected lines in or out by one level.
 * @type {(selected: Selected, isInward: boolean) => Selected}
 */
export function afterShift({ text, start, end }, isInward) {
  const first = lineStart(text, start);
  const last = `${text}\n`.indexOf("\n", Math.max(start, end - 1));
  const lines = text.slice(first, last);
  const shifted = isInward ? lines.replace(/^/gm, INDENT) : lines.replace(/^( {1,4}|\t)/gm, "");
  const after = inserted({ text, start: first, end: last }, shifted);
  if (start < end) return { ...after, start: first };
  const caret = Math.max(first, start + shifted.length - lines.length);
  return { text: after.text, start: caret, end: caret };
}

/**
 * Tab indents the selected lines. At a caret, it adds spaces up to the next level.
 * @type {(selected: Selected) => Selected}
 */
export function afterTab(selected) {
  if (selected.start < selected.end) return afterShift(selected, true);
  return inserted(selected, INDENT.slice(lineBeforeCaret(selected).length % INDENT.length));
}
