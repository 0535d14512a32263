// Code mode: the reader writes a solution, and has it judged.

/** @import { Result } from "../code/results.js" */
/** @import { Replay } from "../model/replay.js" */
/** @import { BoardView } from "../view/board.js" */
import { Judge } from "../code/judge.js";
import { CannotRun, fetchPyodide, PYODIDE_BYTES } from "../code/pyodide.js";
import { reportRun, reportVerdict } from "../code/report.js";
import { Results } from "../code/results.js";
import { Runner } from "../code/runner.js";
import { bringIntoSight, byId, onClick, part, say, setOn, setText, showOnly } from "../dom.js";
import { Editor } from "../editor/editor.js";
import { noteRunning } from "../memory/crash.js";
import { Draft } from "../memory/draft.js";
import { keepText, keptText } from "../memory/store.js";
import { listOf } from "../model/lists.js";
import { hasSpareLines } from "../model/puzzle.js";
import { replayOf } from "../model/replay.js";

const STUBS = {
  python: "class Solution:\n    def minMoves(self, rooks: List[List[int]]) -> int:\n        ",
  javascript: "/**\n * @param {number[][]} rooks\n * @return {number}\n */\nvar minMoves = function(rooks) {\n    \n};",
};

/** @typedef {keyof typeof STUBS} LanguageName */
const LANGUAGES = /** @type {LanguageName[]} */ (Object.keys(STUBS));

/**
 * The address that Python is fetched from. It is undefined in a page that `nrooks replay` wrote.
 */
const PYODIDE = document.body.dataset.pyodide;

const NOT_SQUARE =
  "In this problem, n rooks stand on an n×n board, but the board that is shown is larger. Make another in Edit, or Submit.";

const draftIn = (/** @type {LanguageName} */ language) => new Draft(language, STUBS[language]);

const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);

export class Code {
  /** @type {LanguageName} */
  language = PYODIDE && keptText("language") !== "javascript" ? "python" : "javascript";
  /** @type {Partial<Record<LanguageName, Runner>>} */
  runners = { javascript: new Runner() };
  /** @type {AbortController | undefined} */
  work;
  editor = new Editor(draftIn(this.language), () => this.showResult());
  results = new Results(this.editor);
  progress = byId("work", HTMLProgressElement);
  hints = [...part("hints").children];

  /**
   * @param {Replay} replay
   * @param {BoardView} view
   * @param {(replay: Replay) => void} open Makes a replay the current one, and enters this mode with it.
   */
  constructor(replay, view, open) {
    this.replay = replay;
    this.view = view;
    this.open = open;
    for (const language of LANGUAGES) onClick(language, () => this.switchTo(language));
    onClick("run", () => this.run());
    onClick("submit", () => this.submit());
    onClick("stop", () => this.work?.abort());
    onClick("start-over", () => this.startOver());
    onClick("next-hint", () => this.revealHint(this.hints));
    onClick("linear-hint", () => this.revealHint(this.hints.filter((hint) => hint.matches(".linear"))));
    this.editor.field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (event.shiftKey) this.run();
      else this.submit();
    });
    part("python").hidden = !PYODIDE;
  }

  /** @param {Replay} replay */
  enter(replay) {
    this.replay = replay;
    const { size, rooks, base } = replay;
    this.view.show({ size, rooks, base });
    this.showLanguage();
  }

  catchUp() {
    this.editor.open();
  }

  leave() {
    this.work?.abort();
  }

  /** @returns {Record<string, () => void>} */
  keys() {
    return { e: () => this.editor.field.focus(), r: () => this.run(), s: () => this.submit() };
  }

  /** @param {LanguageName} language */
  switchTo(language) {
    if (language === this.language) return;
    keepText("language", language);
    this.work?.abort();
    this.language = language;
    this.showLanguage();
  }

  showLanguage() {
    for (const name of LANGUAGES) setOn(name, name === this.language);
    showOnly("language", this.language);
    this.editor.open(draftIn(this.language));
    this.showNeeds();
  }

  startOver() {
    const { draft } = this.editor;
    if (draft.text === draft.stub) return;
    this.editor.startOver();
    say("Started over. The Undo arrow above the editor brings your code back.");
  }

  showNeeds() {
    const host = PYODIDE && new URL(PYODIDE).host;
    const needs = host
      ? `The first run downloads Python (Pyodide, ${megabytes(PYODIDE_BYTES)} MB) from ${host}. Your code stays in this browser.`
      : "This page runs only JavaScript. For Python, open the playground that comes with nrooks.";
    setText(part("needs"), needs);
    part("needs").hidden = Boolean(host && this.runners[this.language]);
  }

  /** @param {Element[]} hints */
  revealHint(hints) {
    const next = hints.find((hint) => hint.hasAttribute("hidden")) ?? hints[hints.length - 1];
    next.removeAttribute("hidden");
    bringIntoSight(next);
    part("next-hint").ariaDisabled = String(this.hints.every((hint) => !hint.hasAttribute("hidden")));
  }

  /** While code runs, the status shows its progress instead. */
  showResult() {
    if (!this.work) this.results.show(listOf(this.replay));
  }

  run() {
    this.attempt(async (judge) => {
      const { replay } = this;
      if (hasSpareLines(replay)) throw new CannotRun(NOT_SQUARE);
      const outcome = await judge.test(replay);
      const board = outcome.fault === "unloadable" ? undefined : listOf(replay);
      return { report: () => reportRun(outcome), board, failing: outcome.fault && outcome };
    });
  }

  submit() {
    this.attempt(async (judge) => {
      const verdict = await judge.submit((doing, share) => this.showProgress(doing, share));
      const { failing } = verdict;
      // A board of one rook has nothing to show, so the learner keeps the board that they have.
      const isWorthShowing = failing && failing.fault !== "unloadable" && failing.board.rooks.length > 1;
      const board = isWorthShowing ? listOf(failing.board) : undefined;
      return { report: () => reportVerdict(verdict), board, failing, isAccepted: !failing };
    });
  }

  /**
   * Has `task` judge the code as it is now. The learner may go on typing meanwhile.
   * @param {(judge: Judge) => Promise<Omit<Result, "code">>} task
   */
  async attempt(task) {
    if (this.work) return;
    const { language } = this;
    const { code } = this.editor;
    this.results.latest.delete(language);
    this.showResult();
    const result = await this.whileBusy(async (signal) => {
      const runner = await this.runner(signal);
      this.showProgress("Starting");
      noteRunning(true);
      return task(new Judge(runner, code, signal));
    });
    this.results.latest.set(language, { ...result, code });
    if (part("coding").hidden) return;
    const { failing, board } = result;
    const isStillInEditor = language === this.language && code === this.editor.code;
    if (isStillInEditor && failing && board && board !== listOf(this.replay)) this.open(replayOf(failing.board));
    this.showResult();
    if (isStillInEditor) bringIntoSight(part("status"), part("result"));
  }

  /**
   * Runs `task` with the Stop button shown. If the task ends with no verdict, the result says why.
   * @param {(signal: AbortSignal) => Promise<Omit<Result, "code">>} task
   * @returns {Promise<Omit<Result, "code">>}
   */
  async whileBusy(task) {
    this.work = new AbortController();
    const { signal } = this.work;
    this.showBusy(true);
    try {
      return await task(signal);
    } catch (error) {
      if (signal.aborted) return { report: () => say("Stopped.") };
      if (error instanceof CannotRun) return { report: () => say(error.message, "bad"), board: listOf(this.replay) };
      throw error;
    } finally {
      this.work = undefined;
      this.showBusy(false);
      noteRunning(false);
    }
  }

  /** @param {AbortSignal} signal */
  async runner(signal) {
    const known = this.runners[this.language];
    if (known) return known;
    const doing = `Downloading Python, ${megabytes(PYODIDE_BYTES)} MB`;
    this.showProgress(doing, 0);
    const files = await fetchPyodide(PYODIDE ?? "", signal, (bytes) => this.showProgress(doing, bytes / PYODIDE_BYTES));
    this.runners.python = new Runner(files);
    this.showNeeds();
    return this.runners.python;
  }

  /** @param {boolean} isBusy */
  showBusy(isBusy) {
    for (const id of ["run", "submit"]) part(id).ariaDisabled = String(isBusy);
    if (!isBusy && document.activeElement === part("stop")) part("submit").focus();
    part("busy").hidden = !isBusy;
  }

  /** @type {(doing: string, share?: number) => void} */
  showProgress = (doing, share) => {
    if (!this.work || this.work.signal.aborted) return;
    say(`${doing}…`);
    if (share === undefined) this.progress.removeAttribute("value");
    else this.progress.value = share;
  };
}
