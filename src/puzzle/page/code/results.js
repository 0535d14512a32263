// Shows the result of Run or Submit, but only beside the code that got it.

/** @import { Outcome } from "./judge.js" */
/** @import { Editor } from "../editor/editor.js" */
import { addElement, onClick, part, say, setText } from "../dom.js";
import { errorLine, showFacts } from "./report.js";

/**
 * @typedef {object} Result
 * @property {string} code The code that was judged.
 * @property {() => void} report Says the verdict, and lists its facts.
 * @property {string} [board] The list of the board that the report speaks of as the one shown.
 * @property {Outcome} [failing]
 * @property {boolean} [isAccepted]
 */

const INVITATION = "Run tries your code on the board that is shown. Submit tests it on many boards, small and large.";
const OUTDATED = "You have changed your code. Run or Submit to test this version.";

export class Results {
  /** @type {Map<string, Result>} The latest result in each language. */
  latest = new Map();
  /** @type {Result | undefined} The result whose facts are listed. */
  listed;
  line = 0;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    onClick("error-line", () => editor.selectLine(this.line));
  }

  /**
   * Shows the result that the editor's code has on `board`, if it has one. The facts of an earlier
   * failure stay in sight under a heading that says so, because the learner mends the code by them.
   * @param {string} board The list of the board that is shown.
   */
  show(board) {
    const { code, draft } = this.editor;
    const latest = this.latest.get(draft.language);
    const result = (latest?.board ?? board) === board ? latest : undefined;
    const current = result?.code === code ? result : undefined;
    const hasEarlierFailure = !current && result?.failing !== undefined;
    const listed = hasEarlierFailure ? result : current;

    // An earlier failure is not reported again at each key, since a screen reader would read it out.
    if (current || listed !== this.listed) {
      showFacts({});
      listed?.report();
      this.listed = listed;
    }
    if (!current) say(latest && latest.code !== code ? OUTDATED : INVITATION);
    if (current?.isAccepted) emphasizeFirstWord(part("status"));
    part("earlier-facts").hidden = !hasEarlierFailure;
    part("passed").hidden = !current?.isAccepted;
    part("see-why").hidden = part("see-watch").hidden = !result?.failing || result.board === undefined;
    this.pointAtError(current?.failing);
  }

  /** @param {Outcome} [failing] */
  pointAtError(failing) {
    // Something missing at the end of the code is reported past the last line, so mark the last
    // line instead.
    this.line = Math.min((failing && errorLine(failing)) ?? 0, this.editor.code.trimEnd().split("\n").length);
    this.editor.painter.markLine(this.line);
    setText(part("error-line"), `Go to line ${this.line}`);
    part("error-line").hidden = this.line === 0;
  }
}

/** @param {HTMLElement} element */
function emphasizeFirstWord(element) {
  const [, word, rest] = element.textContent.split(/^(\S+)/);
  element.replaceChildren();
  addElement(element, "strong", word);
  element.append(rest);
}
