// What the page keeps, and how the learner gets back to it. `wander.test.js` mixes these at random.

import assert from "node:assert/strict";
import test from "node:test";
import { harderBoard } from "../../src/puzzle/page/model/harder.js";
import { nrooks } from "./command.js";
import {
  assertSoon,
  assertStatus,
  cellsOf,
  click,
  goInHistory,
  isFirefox,
  numberIn,
  open,
  press,
  pressed,
  secondTab,
  spot,
  THREE,
} from "./harness.js";
import { playground } from "./host.js";

const TWO = "[[0,0],[0,1]]";
const boardOf = async (page) => JSON.stringify(await cellsOf(page));

test("what the page of 0.2.0 stored opens whole", async (t) => {
  const page = await playground(t, { hash: `#board=${encodeURIComponent(THREE)}&mode=code` });
  const board = `{"size":[3,3],"rooks":${THREE}}`;
  await page.evaluate((board) => {
    const forGood = { python: "# mine", javascript: "// mine", language: "javascript", theme: "dark" };
    for (const [key, text] of Object.entries(forGood)) localStorage.setItem(`nrooks-${key}`, text);
    sessionStorage.setItem("nrooks-practice", JSON.stringify([board, [0, 0, 2, 2, 2, 1]]));
    sessionStorage.setItem("nrooks-why", JSON.stringify([board, [2, 1]]));
  }, board);
  await page.reload();
  assert.equal(await page.evaluate(() => document.documentElement.style.colorScheme), "dark");
  assert.equal(await page.inputValue("#source"), "// mine");
  await click(page, "Python");
  assert.equal(await page.inputValue("#source"), "# mine");
  await click(page, "Why");
  assert.deepEqual([await page.textContent("#step-number"), await page.inputValue("#frames")], ["Step 3 of 8", "1"]);
  await click(page, "Practice");
  assert.equal(await boardOf(page), "[[0,2],[1,0],[2,1]]");
  await click(page, "Undo");
  await page.reload();
  assert.equal(await boardOf(page), "[[0,2],[1,0],[1,1]]");
});

test("Undo in Edit has nothing to take back after a link, and each change after a reload", async (t) => {
  const page = await open(t, [THREE], { hash: `#mode=edit&board=${TWO}` });
  await click(page, "Undo");
  await assertStatus(page, "plain", /nothing to undo/);
  await page.mouse.click(...(await spot(page, 1, 1)));
  await page.reload();
  await click(page, "Undo");
  assert.equal(await boardOf(page), TWO);
  await click(page, "Undo");
  assert.equal(await boardOf(page), TWO);
});

test("a larger board has a way back, and both boards keep their moves", async (t) => {
  const page = await open(t, [TWO], { hash: "#mode=practice" });
  await press(page, "n", "ArrowDown");
  await click(page, "Try a larger board");
  await press(page, "h");
  const [, way] = (await page.textContent("#status")).match(/\) (up|down|left|right)\./);
  await press(page, `Arrow${way[0].toUpperCase()}${way.slice(1)}`);
  const larger = await boardOf(page);
  await click(page, "Previous board");
  assert.equal(await boardOf(page), "[[1,0],[0,1]]");
  await click(page, "Try a larger board");
  assert.deepEqual([await boardOf(page), await numberIn(page, "made")], [larger, 1]);
  await goInHistory(page);
  assert.deepEqual([await boardOf(page), await pressed(page)], ["[[1,0],[0,1]]", ["Practice"]]);
});

test("a larger board takes more moves, even after the hardest shapes", () => {
  for (const shape of ["corner", "row", "cluster", "peaceful"]) {
    for (const count of [1, 2, 3, 4, 5, 9, 10, 50]) {
      const list = nrooks("generate", String(count), "--shape", shape);
      const { rooks } = harderBoard({ size: [count, count], rooks: JSON.parse(list) });
      assert(rooks.length > count);
      assert(Number(nrooks("solve", JSON.stringify(rooks))) > Number(nrooks("solve", list)), list);
    }
  }
});

test("a paste is read at once, and replaces whatever the field held", async (t) => {
  const page = await open(t, [THREE], { hash: "#mode=code" });
  for (const [pasted, board] of [
    ["[[0,0],[0", THREE],
    [TWO, TWO],
    ["[[0,0]]", "[[0,0]]"],
  ]) {
    await click(page, "Code");
    await page.fill("#source", pasted);
    await press(page, "ControlOrMeta+a", "ControlOrMeta+c");
    await click(page, "Edit");
    await page.focus("#list");
    await press(page, "End", "ControlOrMeta+v");
    assert.deepEqual([await page.inputValue("#list"), await boardOf(page)], [pasted, board]);
  }
});

test("a typed list outlasts a reload, and a click on the board does not wipe it", async (t) => {
  const page = await open(t, [THREE], { hash: "#mode=edit" });
  await page.fill("#list", TWO);
  await page.reload();
  await page.mouse.click(...(await spot(page, 2, 2)));
  assert.equal(await boardOf(page), TWO);
});

test("a second tab shows the newer code, and Undo goes through what both wrote", async (t) => {
  const first = await playground(t);
  await first.fill("#source", "one");
  const second = await secondTab(first);
  await second.fill("#source", "two");
  await first.bringToFront();
  await assertSoon(() => first.inputValue("#source"), "two");
  await first.press("#source", "End");
  await press(first, "s", "ControlOrMeta+z");
  assert.equal(await first.inputValue("#source"), "two");
  await press(first, "ControlOrMeta+z");
  assert.equal(await first.inputValue("#source"), "one");
});

test("Undo stays in its language, and takes back Start over after a reload", async (t) => {
  const page = await playground(t);
  await page.fill("#source", "# python");
  await click(page, "Start over");
  await click(page, "JavaScript");
  await page.fill("#source", "// script");
  await click(page, "Python");
  await page.reload();
  await click(page, "Undo");
  assert.equal(await page.inputValue("#source"), "# python");
  await click(page, "JavaScript");
  assert.equal(await page.inputValue("#source"), "// script");
});

test("when the storage is full, the code stays in the page, which says that it is not saved", async (t) => {
  const page = await playground(t);
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler-${size}`, "x".repeat(size));
      } catch {}
    }
  });
  const code = "# mine ".repeat(10);
  await page.fill("#source", code);
  for (const language of ["JavaScript", "Python"]) await click(page, language);
  assert.equal(await page.inputValue("#source"), code);
  assert(await page.getByText("not saving your code").isVisible());
});

const ENDLESS = "var minMoves = () => { for (;;); };";

/** Runs each of `codes` in turn, and leaves what the page said of them in the storage. */
async function runAndNote(codes) {
  const said = [];
  for (const value of codes) {
    Object.assign(document.querySelector("#source"), { value }).dispatchEvent(new Event("input"));
    document.querySelector("#run").click();
    while (!document.querySelector("#busy").hidden) await new Promise((resolve) => setTimeout(resolve, 100));
    said.push(document.querySelector("#status").textContent);
  }
  localStorage.setItem("said", JSON.stringify(said));
}

test("code that fills the memory leaves the page alive, and able to run more", { skip: isFirefox }, async (t) => {
  const page = await playground(t);
  await click(page, "JavaScript");
  // Playwright gives up on a page when any of its frames crashes, so a second tab reads the outcome.
  const reader = await secondTab(page);
  await page.bringToFront();
  const codes = ['var minMoves = () => "0".repeat(2e8).split("").length;', "var minMoves = () => 9;"];
  await page.evaluate(`void (${runAndNote})(${JSON.stringify(codes)})`);
  const said = await reader.waitForFunction(() => JSON.parse(localStorage.getItem("said")), null, { polling: 200 });
  const [crashed, next] = await said.jsonValue();
  assert.match(crashed, /too much memory/);
  assert.match(next, /^Right/);
});

test("a page that ends without warning while code runs is said to have crashed, once", async (t) => {
  const page = await open(t, [THREE], { hash: "#mode=code" });
  await page.fill("#source", ENDLESS);
  await page.click("#run");
  const leftByCrash = await page.evaluate(() => ({ ...sessionStorage }));
  await page.reload();
  assert(await page.locator("#notice").isHidden(), "a reload is no crash");

  await page.evaluate((left) => addEventListener("pagehide", () => Object.assign(sessionStorage, left)), leftByCrash);
  await page.reload();
  assert.match(await page.textContent("#notice"), /crashed while your code was running/);
  assert.equal(await page.inputValue("#source"), ENDLESS);
  await page.reload();
  assert(await page.locator("#notice").isHidden());
});
