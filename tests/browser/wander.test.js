// A learner wanders through the page at random, in two tabs. After each action, the page must show
// what a plain model of the docs' promises says: all the work, and no verdict but the code's own.

import test from "node:test";
import { nrooks } from "./command.js";
import { assertSoon, goInHistory, press, secondTab, THREE } from "./harness.js";
import { fromRoot, playground, verdictAfter } from "./host.js";

const SEED = Number(process.env.SEED ?? 1);
const ACTIONS_TAKEN = 160;

const BOARDS = [THREE, "[[0,0],[0,1],[0,2],[0,3]]", "[[1,1],[1,2],[2,1],[2,2]]"];
const MINIMUM = Object.fromEntries(BOARDS.map((board) => [board, Number(nrooks("solve", board))]));
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const RIGHT = fromRoot("tests/fixtures/solutions/right.js", "utf8");

/** Values in a row, of which one is the current one, as with Undo and Redo, or Back and Forward. */
class Line {
  at = 0;

  constructor(first) {
    this.values = [first];
  }

  get now() {
    return this.values[this.at];
  }

  add(value) {
    this.at += 1;
    this.values = [...this.values.slice(0, this.at), value];
  }

  canGo(steps) {
    return this.at + steps in this.values;
  }

  go(steps) {
    if (this.canGo(steps)) this.at += steps;
  }
}

class Learner {
  random = SEED;
  textsWritten = 0;
  lastLanguage = "javascript";
  /** By board, the positions that Practice went through. */
  positions = Object.fromEntries(BOARDS.map((board) => [board, new Line({ rooks: JSON.parse(board), made: 0 })]));
  /** What each text returns: a number, or "minimum" for a right solution. */
  answers = new Map();
  tabs = [];

  constructor(stubs) {
    this.stubs = stubs;
    this.code = { python: new Line(stubs.python), javascript: new Line(stubs.javascript) };
  }

  /** Makes `page` the tab in use, which is always the first. */
  addTab(page, { board, mode }) {
    const history = new Line({ board, mode, earlier: [] });
    this.tabs.unshift({ page, history, language: this.lastLanguage, verdict: undefined });
  }

  get tab() {
    return this.tabs[0];
  }

  get page() {
    return this.tab.page;
  }

  get place() {
    return this.tab.history.now;
  }

  get draft() {
    return this.code[this.tab.language];
  }

  pick(choices) {
    this.random = (this.random * 48271) % 2147483647;
    return choices[Math.floor(this.random / 7) % choices.length];
  }

  newText() {
    const answer = this.pick([...Object.values(MINIMUM), "minimum"]);
    const code = answer === "minimum" ? RIGHT : `var minMoves = () => ${answer};`;
    const text = `${code} // ${++this.textsWritten}`;
    this.answers.set(text, answer);
    this.draft.add(text);
    return text;
  }

  /** Notes the verdict that the draft should get from `button`. Python is only typed, since it is slow to start. */
  judge(button) {
    const answer = this.answers.get(this.draft.now);
    if (this.tab.language !== "javascript" || answer === undefined) return false;
    if (button === "submit" && answer !== "minimum") return false;
    const { board } = this.place;
    const tone = [MINIMUM[board], "minimum"].includes(answer) ? "good" : "bad";
    this.tab.verdict = { text: this.draft.now, boards: button === "run" ? [board] : BOARDS, tone };
    return true;
  }

  expected() {
    const { mode, board } = this.place;
    const { language, verdict } = this.tab;
    if (mode === "practice") return { mode, ...this.positions[board].now };
    const rooks = JSON.parse(board);
    if (mode === "edit") return { mode, rooks, list: board };
    const text = this.draft.now;
    const isJudged = language === "javascript" && verdict?.text === text && verdict.boards.includes(board);
    const isAccepted = isJudged && verdict.boards === BOARDS;
    return { mode, rooks, language, text, tone: isJudged ? verdict.tone : "plain", isAccepted };
  }
}

function shown() {
  const find = (selector) => document.querySelector(selector);
  const mode = find("#modes [aria-pressed=true]").id.replace("mode-", "");
  const rooks = [...document.querySelectorAll(".rook")].map((rook) => {
    const { e: col, f: row } = rook.transform.baseVal[0].matrix;
    return [row, col];
  });
  if (mode === "practice") return { mode, rooks, made: Number(find("#made").textContent) };
  if (mode === "edit") return { mode, rooks, list: find("#list").value };
  const language = find("#language-row [aria-pressed=true]").id;
  const { tone } = find("#status").dataset;
  return { mode, rooks, language, text: find("#source").value, tone, isAccepted: !find("#passed").hidden };
}

// Each action works on the page and on the model. It returns false if it cannot be taken just now.

async function travel({ page, tab }, steps) {
  if (!tab.history.canGo(steps)) return false;
  tab.history.go(steps);
  await goInHistory(page, steps);
}

async function previousBoard({ page, tab, place }, button) {
  const { mode, earlier } = place;
  if (earlier.length === 0 && mode !== "edit") return false;
  if (earlier.length > 0) tab.history.add({ mode, board: earlier.at(-1), earlier: earlier.slice(0, -1) });
  await page.click(button);
}

async function changeMode(learner) {
  const mode = learner.pick(["code", "code", "practice", "edit"]);
  if (mode !== learner.place.mode) learner.tab.history.add({ ...learner.place, mode });
  await learner.page.click(`#mode-${mode}`);
}

const ANYWHERE = {
  changeMode,
  back: (learner) => travel(learner, -1),
  forward: (learner) => travel(learner, 1),
  async reload({ page, tab, lastLanguage }) {
    Object.assign(tab, { language: lastLanguage, verdict: undefined });
    await page.reload();
  },
  async otherTab(learner) {
    if (learner.tabs.length === 1) learner.addTab(await secondTab(learner.page), learner.place);
    else learner.tabs.reverse();
    await learner.page.bringToFront();
  },
};

const IN_MODE = {
  edit: {
    async newBoard(learner) {
      const { page, tab, place } = learner;
      const board = learner.pick(BOARDS.filter((other) => other !== place.board));
      tab.history.add({ ...place, board, earlier: [...place.earlier, place.board] });
      await page.fill("#list", board);
      await page.click("#use-list");
    },
    undoEdit: (learner) => previousBoard(learner, "#undo-edit"),
  },
  practice: {
    async move(learner) {
      const positions = learner.positions[learner.place.board];
      const { rooks, made } = positions.now;
      const [rook, key] = [learner.pick([...rooks.keys()]), learner.pick(Object.keys(ARROWS))];
      const to = rooks[rook].map((line, axis) => line + ARROWS[key][axis]);
      if (to.some((line) => line < 0 || line >= rooks.length) || rooks.map(String).includes(String(to))) return false;
      positions.add({ rooks: rooks.with(rook, to), made: made + 1 });
      do await press(learner.page, "n");
      while (String(await learner.page.$eval(".highlight", pickedCell)) !== String(rooks[rook]));
      await press(learner.page, key);
    },
    async undoMove({ page, positions, place }) {
      positions[place.board].go(-1);
      await page.click("#undo");
    },
    async reset({ page, positions, place }) {
      if (positions[place.board].now.made === 0) return false;
      positions[place.board].add({ rooks: JSON.parse(place.board), made: 0 });
      await page.click("#reset");
    },
    previousBoard: (learner) => previousBoard(learner, "#previous-board"),
  },
  code: {
    write: (learner) => learner.page.fill("#source", learner.newText()),
    async startOver({ page, draft, stubs, tab }) {
      if (draft.now !== stubs[tab.language]) draft.add(stubs[tab.language]);
      await page.click("#start-over");
    },
    async undoCode({ page, draft }) {
      draft.go(-1);
      await page.press("#source", "ControlOrMeta+z");
    },
    async redoCode({ page, draft }) {
      if (!draft.canGo(1)) return false;
      draft.go(1);
      await page.click("#redo-code");
    },
    async changeLanguage(learner) {
      const language = learner.pick(["javascript", "javascript", "python"]);
      if (language === learner.tab.language) return false;
      learner.tab.language = learner.lastLanguage = language;
      await learner.page.click(`#${language}`);
    },
    run: (learner) => learner.judge("run") && verdictAfter(learner.page, () => learner.page.click("#run")),
    submit: (learner) => learner.judge("submit") && verdictAfter(learner.page, () => learner.page.click("#submit")),
    writeWhileJudged(learner) {
      const button = ["submit", "run"].find((button) => learner.judge(button));
      const { page } = learner;
      return Boolean(button) && verdictAfter(page, () => page.evaluate(clickThenWrite, [button, learner.newText()]));
    },
  },
};

const pickedCell = ({ x, y }) => [y.baseVal.value, x.baseVal.value];

function clickThenWrite([button, text]) {
  document.getElementById(button).click();
  Object.assign(document.getElementById("source"), { value: text }).dispatchEvent(new Event("input"));
}

test(`a learner who wanders loses no work, and sees no stale verdict (SEED=${SEED})`, async (t) => {
  const page = await playground(t, { hash: `#mode=code&board=${THREE}` });
  const python = await page.inputValue("#source");
  await page.click("#javascript");
  const learner = new Learner({ python, javascript: await page.inputValue("#source") });
  learner.addTab(page, { board: THREE, mode: "code" });

  const taken = [];
  while (taken.length < ACTIONS_TAKEN) {
    const here = Object.entries(IN_MODE[learner.place.mode]);
    const [name, act] = learner.pick([...here, ...here, ...Object.entries(ANYWHERE), ["changeMode", changeMode]]);
    if ((await act(learner)) === false) continue;
    taken.push(name);
    await assertSoon(() => learner.page.evaluate(shown), learner.expected()).catch((error) => {
      t.diagnostic(`after ${taken.join(", ")}`);
      throw error;
    });
  }
});
