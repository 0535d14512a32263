// The learner's code in one language, with the versions that Undo and Redo go through. All of it is
// in storage, so Undo also works after a reload, and on what was typed in another tab.

import { isUnsaved, keepText, keptText, newestThatFit } from "./store.js";

/** @typedef {{earlier: string[], later: string[]}} Versions In each list, the nearest comes last. */

export class Draft {
  /** @type {string | undefined} The text that this tab wrote last. */
  written;

  /**
   * @param {string} language
   * @param {string} stub The text before the learner has written any.
   */
  constructor(language, stub) {
    this.language = language;
    this.stub = stub;
  }

  get text() {
    return keptText(this.language) ?? this.stub;
  }

  get isSaved() {
    return !isUnsaved(this.language);
  }

  /** @returns {Versions} */
  get versions() {
    return JSON.parse(keptText(`${this.language}-versions`) ?? '{"earlier":[],"later":[]}');
  }

  set versions({ earlier, later }) {
    const fitting = { earlier: newestThatFit(earlier), later: newestThatFit(later) };
    keepText(`${this.language}-versions`, JSON.stringify(fitting));
  }

  /**
   * @param {string} text
   * @param {boolean} continuesLast Whether Undo should take this change back together with the last.
   */
  write(text, continuesLast) {
    const before = this.text;
    if (text === before) return;
    const isNewVersion = !continuesLast || before !== this.written;
    keepText(this.language, text);
    this.written = text;
    if (isNewVersion) this.versions = { earlier: [...this.versions.earlier, before], later: [] };
  }

  /** @param {keyof Versions} way "earlier" to undo, or "later" to redo. */
  goTo(way) {
    const { versions } = this;
    const text = versions[way].pop();
    if (text === undefined) return;
    versions[way === "earlier" ? "later" : "earlier"].push(this.text);
    this.versions = versions;
    keepText(this.language, text);
    this.written = undefined;
  }
}
