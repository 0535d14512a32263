// The page and the command give one table of solutions the same verdict, smallest size and hint.
// The tests after that one are of what only a browser can get wrong.

import assert from "node:assert/strict";
import test from "node:test";
import { seededCases, smallCases } from "../../src/puzzle/page/code/cases.js";
import { nrooks, write } from "./command.js";
import { assertStatus, click } from "./harness.js";
import { fromRoot, playground, submit } from "./host.js";

const fixture = (name) => fromRoot(`tests/fixtures/solutions/${name}`, "utf8");

const wrongAnswers = fixture("wrong.tsv").trim().split("\n").slice(1);
const [python, script] = [fixture("right.py"), fixture("right.js")];

const SOLUTIONS = {
  py: [
    ...wrongAnswers.map((line) => fixture("wrong.py").replace("ANSWER", line.split("\t")[0])),
    ...["right.py", "uses-array.py", "clamped-surplus.py"].map(fixture),
    python.replace("# FIRST", "[0, 0, 0, 0, 0, 0, 0][n]"),
    python.replace("# FIRST", "down = cache(lambda i: i and down(i - 1)); down(n)"),
    python.replace("# FIRST", "self.minMoves(rooks)"),
    python.replace("# FIRST", "_"),
    python.replace("# FIRST", "if n >= 37: return 0"),
    python.replace("# FIRST", "if n == 2 and next(calls): return 9").replace("# LAST", "calls = count()"),
    python.replace("return min(inf, vertical + horizontal)", "return (vertical + horizontal) / 1"),
  ],
  js: [
    script,
    fixture("quadratic.js"),
    `export default ${fixture("quadratic.js")}`,
    `#!/usr/bin/env node\n${script}`,
    `${script}module.exports = { minMoves };`,
    script.replace("rows.sort((a, b) => a - b);", "rows.sort();"),
    script.replace("rows.sort((a, b) => a - b);", ""),
    script.replace("rows.sort((a, b) => a - b);", "rows.sort((a, b) => (a > b ? 1 : 0));"),
    script.replace("rows.sort((a, b) => a - b);", "rows.sort((a, b) => (a < b ? -1 : 0));"),
    script.replaceAll("a - b", "a < b ? -1 : a > b").replace("vertical + horizontal", "vertical"),
    script.replace("// FIRST", "minMoves(rooks);"),
    script.replace("return vertical + horizontal", "vertical + horizontal"),
    script.replace("vertical + horizontal", "String(vertical + horizontal)"),
    script.replace("// FIRST", "if (n >= 7) rooks[n][0] = 0;"),
    script.replace("// FIRST", "if (n === 2 && (globalThis.calls = (globalThis.calls ?? 0) + 1) > 1) return 9;"),
    script.replace("// FIRST", "while (n === 2 && calls > 1); calls++;").replace("// LAST", "var calls = 0;"),
  ],
};

/** What the page and the command each call a verdict. Any other is a wrong answer. */
const VERDICT_WORDS = {
  passed: /^(Accepted|passed)/,
  crash: /stopped with an error|a crash/,
  state: /keeps something|keeps state/,
};

const gist = (report) => ({
  verdict: Object.keys(VERDICT_WORDS).find((verdict) => VERDICT_WORDS[verdict].test(report)) ?? "wrong",
  boards: report.match(/^(?:Accepted\D*|passed )([\d,]+)/)?.[1].replaceAll(",", ""),
  rooks: report.match(/ has (\d+) rook/)?.[1],
  hint: report.match(/answers match a solution that (.*?)\.?$/m)?.[1],
});

for (const [extension, language] of Object.entries({ py: "Python", js: "JavaScript" })) {
  test(`${language} is judged as the command judges it`, async (t) => {
    const page = await playground(t);
    await click(page, language);
    for (const code of SOLUTIONS[extension]) {
      const { status, hint } = await submit(page, code);
      assert.deepEqual(gist(`${status}\n${hint}`), gist(nrooks("stress", write(`a.${extension}`, code))), code);
    }
  });
}

async function inLanguage(t, language) {
  const page = await playground(t);
  await click(page, language);
  return page;
}

test("a comparator that returns a boolean fails in every browser, and is named", async (t) => {
  const page = await inLanguage(t, "JavaScript");
  for (const sorting of ["rows.sort((a, b) => a > b);", "rows.splice(0, n, ...rows.toSorted((a, b) => a > b));"]) {
    const { status, hint } = await submit(page, script.replace("rows.sort((a, b) => a - b);", sorting));
    assert.match(status, /^Wrong answer/);
    assert.equal(hint, "The function given to `sort` must return a number, such as `a - b`, not true or false.");
  }
  const otherSlip = await submit(page, script.replace("rows.sort((a, b) => a - b);", ""));
  assert.doesNotMatch(otherSlip.hint, /true or false/);
});

test("a bracket too many or too few is the learner's own, at its line", async (t) => {
  const page = await inLanguage(t, "JavaScript");
  for (const [code, line, printed, hint] of [
    ["function minMoves(rooks) {\n  return 0; // }\n}\n}\n\n// end", 4, /^SyntaxError: unmatched '}'$/, /too many/],
    ["function minMoves(rooks) {\n  if (rooks) {\n  }}\n  return 0;\n}\n", 5, /unmatched '}'/, /too many/],
    ["// }\nvar minMoves = () => 0);\nvar other = '}';", 2, /unmatched '\)'/, /too many/],
    ["function minMoves(rooks) {\n  return 0;", 2, /end of input|missing }/, /missing/],
    ["var minMoves = () =>\n  [0", 2, /end of input|missing ]/, /missing/],
  ]) {
    const report = await submit(page, code);
    assert.equal(report.status, "Your code could not start, so no board was tried.");
    assert.match(report.printed, printed);
    assert.match(report.hint, hint);
    assert.equal(await page.textContent("#error-line"), `Go to line ${line}`, code);
  }
});

test("a library is missing only in the language for which LeetCode has it", async (t) => {
  const page = await playground(t);
  for (const [language, start, libraries, mistakes] of [
    ["Python", (name) => python.replace("# FIRST", name), ["SortedList", "import numpy"], ["_", "Queue"]],
    ["JavaScript", (name) => script.replace("// FIRST", `${name};`), ["_", "Queue"], ["SortedList", "numpy"]],
  ]) {
    await click(page, language);
    for (const name of libraries) assert.match((await submit(page, start(name))).status, /^LeetCode has/, name);
    for (const name of mistakes) assert.match((await submit(page, start(name))).status, /with an error/, name);
  }
});

test("a recursion that overflows the browser's stack is an error only where it must be endless", async (t) => {
  const page = await inLanguage(t, "Python");
  const throughBuiltIn = "sum(map(self.minMoves, [rooks]))";
  const endless = await submit(page, python.replace("# FIRST", throughBuiltIn));
  assert.match(endless.status, /^Your code stopped with an error/);
  assert.match(endless.hint, /keeps calling itself/);
  const onLargeBoards = await submit(page, python.replace("# FIRST", `if n > 100: ${throughBuiltIn}`));
  assert.match(onLargeBoards.status, /cannot tell whether your code is right/);
});

test("a failure amid a batch of boards has its own board and its own printed lines", async (t) => {
  const page = await inLanguage(t, "JavaScript");
  const isChosen = "n === 3 && rooks.every(([row]) => row === 1)";
  for (const [failure, words] of [
    ["return -1", /^Wrong answer/],
    ["throw 'thrown'", /^Your code stopped with an error/],
    ["for (;;);", /^Your code did not finish/],
  ]) {
    const code = script.replace("// FIRST", `console.log(rooks); if (${isChosen}) ${failure}`);
    const { status, board, printed } = await submit(page, code);
    assert.match(status, words);
    assert.deepEqual(JSON.parse(board).toSorted(), [
      [1, 0],
      [1, 1],
      [1, 2],
    ]);
    assert.equal(printed.replace("\n'thrown'", ""), board);
  }
});

test("a pass counts its boards, and progress is not drawn for each of them", async (t) => {
  const page = await inLanguage(t, "JavaScript");
  await page.$eval("#work", (progress) => {
    globalThis.redraws = 0;
    new MutationObserver((changes) => {
      globalThis.redraws += changes.length;
    }).observe(progress, { attributes: true });
  });
  await submit(page, script);
  const total = smallCases().length + seededCases().length;
  await assertStatus(page, "good", new RegExp(`^Accepted\\. .* all ${total.toLocaleString("en")} test boards`));
  const redraws = await page.evaluate(() => globalThis.redraws);
  assert(redraws > 0 && redraws < total / 10, `${redraws} redraws`);
});

test("what code adds to a built-in object does not outlive it", async (t) => {
  const page = await inLanguage(t, "JavaScript");
  const helper = 'Object.defineProperty(Array.prototype, "size", { value() { return this.length; } });';
  const user = script.replace("rooks.length", "rooks.size()");
  for (const _ of ["first", "again"]) assert.match((await submit(page, `${helper}\n${user}`)).status, /^Accepted/);
  assert.match((await submit(page, user)).printed, /size is not a function/);
});
