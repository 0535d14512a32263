// Code mode, as a learner uses it.

import assert from "node:assert/strict";
import test from "node:test";
import axe from "axe-core";
import { nrooks } from "./command.js";
import { cellsOf, click, open, PHONE, press, pressed, THREE, tabTo } from "./harness.js";
import { asked, fromRoot, HOST, PUBLISHED, playground, submit, verdictAfter } from "./host.js";

const inFunction = {
  Python: (body) => `class Solution:\n    def minMoves(self, rooks):\n        ${body}`,
  JavaScript: (body) => `var minMoves = function(rooks) {\n\n  ${body}\n};`,
};

/** What is typed into each stub, where `sorted` is missing, and what mends that. */
const JOURNEYS = {
  Python: {
    start: ["ControlOrMeta+End"],
    typed:
      "total = 0\nfor lines in zip(*rooks):\nfor i, line in enumerate(lines):\ntotal += abs(line - i)\n\b\breturn total",
    mend: ["enumerate(lines)", "enumerate(sorted(lines))"],
  },
  JavaScript: {
    start: ["ControlOrMeta+End", "ArrowUp", "End"],
    typed:
      "let total = 0;\nfor (const axis of [0, 1]) {\nrooks.forEach((rook, i) => total += Math.abs(rook[axis] - i));\n}\nreturn total;",
    mend: ["rooks.forEach", "rooks.sort((a, b) => a[axis] - b[axis]).forEach"],
  },
};

for (const [language, { start, typed, mend }] of Object.entries(JOURNEYS)) {
  for (const [where, options] of Object.entries({ "a file": {}, "a host on a phone": { isHosted: true, ...PHONE } })) {
    test(`by keys, from ${where}, a wrong solution in ${language} is seen to fail, and mended`, async (t) => {
      const page = await playground(t, { hash: "", ...options });
      await press(page, "5");
      await tabTo(page, language.toLowerCase());
      await press(page, "Enter");
      await tabTo(page, "source");
      await press(page, ...start);
      for (const key of typed) await page.keyboard.press({ "\n": "Enter", "\b": "Backspace" }[key] ?? key);
      const failed = await verdictAfter(page, () => press(page, "Control+Enter"));
      assert.match(failed.status, /^Wrong answer.* has 2 rooks/);
      assert.match(failed.hint, /forgets to sort the rows and columns/);
      assert.equal(failed.expected, nrooks("solve", failed.board));

      await tabTo(page, "see-why");
      await press(page, "Enter");
      assert.deepEqual([(await pressed(page))[0], JSON.stringify(await cellsOf(page))], ["Why", failed.board]);
      await page.evaluate(() => history.back());
      await page.getByText(failed.hint).waitFor();
      await page.reload();
      await press(page, "5");
      assert.match((await verdictAfter(page, () => press(page, "r"))).status, /^Wrong answer/);
      const passed = await submit(page, (await page.inputValue("#source")).replace(...mend));
      assert.match(passed.status, /^Accepted/);
      assert.match(passed.time, /ms for 500 rooks/);
      assert(await page.getByText("linear time, with no sorting").isVisible());
      assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    });
  }

  test(`in ${language}, an error points at its line, and nothing endless holds up the page`, async (t) => {
    const page = await playground(t);
    await click(page, language);
    const run = (body) => submit(page, inFunction[language](body), "run");
    for (const [body, error] of [
      ["nowhere()", /NameError|ReferenceError/],
      ["= 1", /SyntaxError/],
    ]) {
      assert.match((await run(body)).printed, error);
      assert.equal(await page.textContent("#gutter .marked"), "3");
      await click(page, "Go to line 3");
      assert.equal(
        await page.$eval("#source", (editor) => editor.value.slice(editor.selectionStart, editor.selectionEnd)),
        body,
      );
    }
    const markup = "'<img src=x onerror=alert(1)>'";
    const flood = await run(language === "Python" ? `while True: print(${markup})` : `for (;;) console.log(${markup})`);
    assert.match(flood.status, /^Your code did not finish/);
    assert(flood.printed.startsWith("<img") && flood.printed.length < 1000);
    assert.equal(await page.locator("img").count(), 0);
    await page.click("#run");
    assert.equal((await verdictAfter(page, () => page.click("#stop"))).status, "Stopped.");
    const partial = await run(language === "Python" ? "print('n', end=''); return 9" : "console.log('n'); return 9");
    assert.deepEqual([partial.status.slice(0, 5), partial.printed], ["Right", "n"]);
  });

  test(`in ${language}, hints come one at a time, and the two solutions on request pass`, async (t) => {
    const page = await playground(t);
    await click(page, language);
    const shown = () => page.locator("#hints li:visible, #solutions pre:visible").allTextContents();
    assert.deepEqual(await shown(), []);
    await click(page, "A hint");
    assert.equal((await shown()).length, 1);
    await page.click("#solutions summary");
    const [, ...solutions] = await shown();
    assert.equal(solutions.length, 2);
    for (const code of solutions) assert.match((await submit(page, code)).status, /^Accepted/);
    await click(page, "A hint for linear time");
    assert.match((await shown())[1], /counters/);
  });
}

test("Python is fetched once, when it is first run, and its size is said before", async (t) => {
  asked.length = 0;
  const page = await playground(t);
  await click(page, "JavaScript");
  await submit(page, inFunction.JavaScript("return 0"));
  await click(page, "Python");
  assert.match(await page.textContent("#needs"), /13\.5 MB/);
  assert.deepEqual(asked, []);
  const recursion = "return sum(map(self.minMoves, [rooks]))";
  assert.match((await submit(page, inFunction.Python(recursion), "run")).status, /^Your code stopped with an error/);
  assert.match(
    (await submit(page, inFunction.Python("return SortedList()"), "run")).status,
    /^LeetCode has SortedList/,
  );
  assert.equal(asked.length, 5);
  assert(PUBLISHED.endsWith(`pyodide@${JSON.parse(fromRoot("package.json")).devDependencies.pyodide}/`));
  assert(fromRoot("docs/playground.html").length < 400_000);
});

for (const [source, message] of Object.entries({ missing: /Check your network/, altered: /as it was published/ })) {
  test(`a Python that is ${source} is said to be so`, async (t) => {
    const page = await playground(t, { source, alsoExpected: /ERR_EMPTY_RESPONSE|CORS request did not succeed/ });
    assert.match((await submit(page, inFunction.Python("return 0"))).status, message);
  });
}

test("a replay's page runs JavaScript, and has no Python to fetch", async (t) => {
  const page = await open(t, [THREE], { hash: "#mode=code&code=alert(1)" });
  assert(await page.locator("#python").isHidden());
  assert.doesNotMatch(await page.inputValue("#source"), /alert/);
  assert.match((await submit(page, inFunction.JavaScript("return 3"), "run")).status, /^Right/);
  assert.doesNotMatch(await page.content(), /https:\/\/cdn/);
});

test("code reaches neither the page, its storage nor its host", async (t) => {
  const page = await playground(t, { isHosted: true, alsoExpected: /connect-src/ });
  await click(page, "JavaScript");
  asked.length = 0;
  const reach = `const can = (act) => { try { act(); return true } catch { return false } };
    const request = new XMLHttpRequest();
    const ask = () => { request.open("GET", "${HOST}/", false); request.send(); if (!request.status) throw 0 };
    return [origin, ...[() => document, () => localStorage, () => indexedDB.open("a"), ask].map(can)]`;
  assert.equal((await submit(page, inFunction.JavaScript(reach), "run")).actual, '["null",false,false,false,false]');
  assert.deepEqual(asked, []);
});

for (const [screen, options] of Object.entries({ desk: {}, phone: PHONE })) {
  test(`axe-core finds nothing in a failure or a pass, in either theme, on a ${screen}`, async (t) => {
    const page = await playground(t, options);
    await page.evaluate(axe.source);
    await click(page, "JavaScript");
    await click(page, "A hint");
    await page.click("#solutions summary");
    const right = await page.locator("#solutions pre:visible").first().textContent();
    for (const code of [inFunction.JavaScript("nowhere()"), right]) {
      await submit(page, code);
      for (const theme of ["light", "dark"]) {
        const { violations } = await page.evaluate(() => globalThis.axe.run());
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`),
          [],
          theme,
        );
        await page.click("#theme");
      }
    }
  });
}
