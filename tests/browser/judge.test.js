// The page and the command give one table of solutions the same verdict, smallest size and hint.

import assert from "node:assert/strict";
import test from "node:test";
import { nrooks, write } from "./command.js";
import { click } from "./harness.js";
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
    python.replace("# FIRST", "if n >= 37: return 0"),
    python.replace("# FIRST", "if n == 2 and next(calls): return 9").replace("# LAST", "calls = count()"),
    python.replace("return min(inf, vertical + horizontal)", "return (vertical + horizontal) / 1"),
  ],
  js: [
    script,
    fixture("quadratic.js"),
    `export default ${fixture("quadratic.js")}`,
    `${script}module.exports = { minMoves };`,
    script.replace("rows.sort((a, b) => a - b);", "rows.sort();"),
    script.replace("rows.sort((a, b) => a - b);", ""),
    script.replace("return vertical + horizontal", "vertical + horizontal"),
    script.replace("vertical + horizontal", "String(vertical + horizontal)"),
    script.replace("// FIRST", "if (n >= 7) rooks[n][0] = 0;"),
    script.replace("// FIRST", "if (n === 2 && (globalThis.calls = (globalThis.calls ?? 0) + 1) > 1) return 9;"),
  ],
};

const gist = (report) => ({
  verdict: report.match(/passed \d+ boards|a crash|keeps state/i)?.[0].toLowerCase() ?? "wrong",
  rooks: report.match(/found has (\d+)/)?.[1],
  hint: report.match(/answers seen fit (.*?)\.?$/m)?.[1],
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
