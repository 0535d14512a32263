// Code mode: the reader writes a solution, and has it judged.

/** @import { Outcome } from "../code/judge.js" */
/** @import { Replay } from "../model/replay.js" */
/** @import { BoardView } from "../view/board.js" */
import { Editor } from "../code/editor.js";
import { Judge } from "../code/judge.js";
import { CannotRun, fetchPyodide, PYODIDE_BYTES } from "../code/pyodide.js";
import { errorLine, reportRun, reportVerdict, showFacts } from "../code/report.js";
import { Runner } from "../code/runner.js";
import { byId, onClick, part, say, setOn, setText, showOnly } from "../dom.js";
import { forGood } from "../memory.js";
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

const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);

export class Code {
  /** @type {LanguageName} */
  language = PYODIDE && forGood.get("language") !== "javascript" ? "python" : "javascript";
  /**
   * The code written so far in each language. It is held here as well as in storage, so that it
   * survives a change of language in a browser that stores nothing.
   */
  drafts = { ...STUBS };
  /** @type {Partial<Record<LanguageName, Runner>>} */
  runners = { javascript: new Runner() };
  /** @type {AbortController | undefined} */
  work;
  /** Shows the result of the last run again. It is reset when the user changes the board. */
  report = () => {};
  line = 0;
  editor = new Editor((text) => {
    this.drafts[this.language] = text;
    forGood.set(this.language, text);
  });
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
    for (const language of LANGUAGES) {
      this.drafts[language] = forGood.get(language) ?? STUBS[language];
      onClick(language, () => this.switchTo(language));
    }
    onClick("run", () => this.run());
    onClick("submit", () => this.submit());
    onClick("stop", () => this.work?.abort());
    onClick("start-over", () => this.editor.replace(STUBS[this.language]));
    onClick("error-line", () => this.editor.select(this.line));
    onClick("next-hint", () => this.revealHint(this.hints));
    onClick("linear-hint", () => this.revealHint(this.hints.filter((hint) => hint.matches(".linear"))));
    this.editor.field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (event.shiftKey) this.run();
      else this.submit();
    });
    part("python").hidden = !PYODIDE;
    this.switchTo(this.language);
    this.clear();
  }

  /** @param {Replay} replay */
  enter(replay) {
    if (replay !== this.replay) this.clear();
    this.replay = replay;
    const { size, rooks, base } = replay;
    this.view.show({ size, rooks, base });
    this.report();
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
    if (language !== this.language) forGood.set("language", language);
    this.work?.abort();
    this.language = language;
    for (const name of LANGUAGES) setOn(name, name === language);
    showOnly("language", language);
    this.editor.open(this.drafts[language]);
    this.showNeeds();
  }

  showNeeds() {
    const host = PYODIDE && new URL(PYODIDE).host;
    const needs = host
      ? `The first run fetches Python (Pyodide, ${megabytes(PYODIDE_BYTES)} MB) from ${host}. Your code stays in this browser.`
      : "This page makes no request, so it cannot fetch Python. The playground that comes with nrooks can.";
    setText(part("needs"), needs);
    part("needs").hidden = Boolean(host && this.runners[this.language]);
  }

  /** @param {Element[]} hints */
  revealHint(hints) {
    const next = hints.find((hint) => hint.hasAttribute("hidden")) ?? hints[hints.length - 1];
    next.removeAttribute("hidden");
    next.scrollIntoView({ block: "nearest" });
    part("next-hint").ariaDisabled = String(this.hints.every((hint) => !hint.hasAttribute("hidden")));
  }

  clear() {
    this.conclude(() => say("Run tries your code on this board. Submit judges it on 291."));
  }

  /**
   * @param {() => void} report
   * @param {Outcome} [failing]
   */
  conclude(report, failing, hasPassed = false) {
    // Something missing at the end of the code is reported past the last line, so mark the last
    // line instead.
    this.line = Math.min((failing && errorLine(failing)) ?? 0, this.editor.code.trimEnd().split("\n").length);
    this.editor.mark(this.line);
    setText(part("error-line"), `Go to line ${this.line}`);
    part("error-line").hidden = this.line === 0;
    part("see-why").hidden = part("see-watch").hidden = !failing || failing.fault === "unloadable";
    part("passed").hidden = !hasPassed;
    showFacts({});
    this.report = report;
  }

  run() {
    this.attempt(async (judge) => {
      if (hasSpareLines(this.replay)) throw new CannotRun("This board has spare lines, and the problem's have none.");
      const outcome = await judge.test(this.replay);
      this.conclude(() => reportRun(outcome), outcome.fault && outcome);
    });
  }

  submit() {
    this.attempt(async (judge) => {
      const verdict = await judge.submit((doing, share) => this.showProgress(doing, share));
      const { failing } = verdict;
      // `open` leaves this mode and enters it again, which would abort the work if it were still
      // set.
      this.work = undefined;
      if (failing && failing.fault !== "unloadable") this.open(replayOf(failing.board));
      this.conclude(() => reportVerdict(verdict), failing, !failing);
    });
  }

  /** @param {(judge: Judge) => Promise<void>} task */
  async attempt(task) {
    if (this.work) return;
    this.work = new AbortController();
    const { signal } = this.work;
    this.clear();
    this.showBusy(true);
    try {
      const runner = await this.runner(signal);
      this.showProgress("Starting");
      await task(new Judge(runner, this.editor.code, signal));
    } catch (error) {
      if (signal.aborted) this.conclude(() => say("Stopped."));
      else if (error instanceof CannotRun) this.conclude(() => say(error.message, "bad"));
      else throw error;
    } finally {
      this.work = undefined;
      this.showBusy(false);
    }
    if (part("source").offsetParent === null) return;
    this.report();
    part("status").scrollIntoView({ block: "nearest" });
    part("result").scrollIntoView({ block: "nearest" });
  }

  /** @param {AbortSignal} signal */
  async runner(signal) {
    const known = this.runners[this.language];
    if (known) return known;
    const doing = `Fetching Python, ${megabytes(PYODIDE_BYTES)} MB`;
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
