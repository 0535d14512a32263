import assert from "node:assert/strict";
import test from "node:test";
import { nrooks } from "./command.js";
import {
  assertStatus,
  cellsOf,
  click,
  drag,
  isFirefox,
  numberIn,
  open,
  PHONE,
  press,
  spot,
  startsOf,
  swipe,
  THREE,
  tap,
} from "./harness.js";

async function practise(t, board, options) {
  const page = await open(t, [board].flat(), options);
  await click(page, "Practice");
  return page;
}

async function followHints(page, minimum) {
  assert(minimum > 0);
  for (let left = minimum; left > 0; left--) {
    assert.equal(await numberIn(page, "needed"), left);
    await press(page, "h");
    const [, way] = (await page.textContent("#status")).match(/\) (up|down|left|right)\..* move \1 /);
    await press(page, `Arrow${way[0].toUpperCase()}${way.slice(1)}`);
  }
  await assertStatus(page, "good", new RegExp(`Peaceful in ${minimum} moves?, the fewest`));
}

for (const [seed, shape] of ["uniform", "uniform", "corner", "cluster", "row", "column"].entries()) {
  test(`following hints solves a ${shape} board in exactly the minimum (seed ${seed})`, async (t) => {
    const board = nrooks("generate", "7", "--shape", shape, "--seed", String(seed));
    const page = await practise(t, board);
    await followHints(page, Number(nrooks("solve", board)));
    assert.equal(nrooks("solve", JSON.stringify(await cellsOf(page))), "0");
  });
}

test("an illegal move is refused with its reason", async (t) => {
  const page = await practise(t, THREE);
  await press(page, "n", "ArrowDown");
  await assertStatus(page, "bad", /rook 1 at \(1,\s0\) is in the way/);
  await press(page, "ArrowUp");
  await assertStatus(page, "bad", /off the board/);
  await page.mouse.click(...(await spot(page, 2, 2)));
  await assertStatus(page, "bad", /along its row or its column/);
  await page.mouse.click(...(await spot(page, 2, 0)));
  await assertStatus(page, "bad", /in the way/);
  assert.deepEqual(await cellsOf(page), JSON.parse(THREE));
  assert.equal(await numberIn(page, "made"), 0);
});

test("a wasted move is flagged at once, and undo and reset take moves back", async (t) => {
  const page = await practise(t, THREE);
  await press(page, "p", "ArrowRight");
  await assertStatus(page, "good", /2 moves to go/);
  await press(page, "ArrowUp");
  await assertStatus(page, "wasted", /2 moves longer/);
  assert.equal(await numberIn(page, "needed"), Number(nrooks("solve", "[[0,0],[1,0],[0,2]]")));
  await click(page, "Undo");
  assert.deepEqual((await cellsOf(page))[2], [1, 2]);
  await click(page, "Reset");
  assert.deepEqual([await cellsOf(page), await numberIn(page, "made")], [JSON.parse(THREE), 0]);
  await click(page, "Undo");
  assert.deepEqual([(await cellsOf(page))[2], await numberIn(page, "made")], [[1, 2], 1]);
});

test("it states its goal, and a hint draws the border that it speaks of", async (t) => {
  const page = await practise(t, THREE);
  await assertStatus(page, "plain", /a row and a column of its own, in 3 moves/);
  await click(page, "Hint");
  await assertStatus(page, "plain", /The first 2 rows hold 3 rooks, but must end with 2/);
  assert.match(await page.getAttribute(".border.lit", "d"), /^M0 2H3/);
});

test("targets stay put while they are minimal, and only then", async (t) => {
  const page = await practise(t, "[[0,0],[0,1],[0,2]]");
  await press(page, "t");
  const targets = await startsOf(page, ".target-rings");
  await press(page, "p", "ArrowDown", "p", "ArrowDown");
  assert.deepEqual(await startsOf(page, ".target-rings"), targets);
  await press(page, "u", "u", "n", "ArrowDown");
  assert.notDeepEqual(await startsOf(page, ".target-rings"), targets);

  const tied = await practise(t, "[[1,0],[0,1],[0,2]]");
  await press(tied, "t");
  const before = await startsOf(tied, ".target-rings");
  await press(tied, "p", "ArrowDown");
  assert.deepEqual(await startsOf(tied, ".target-rings"), before);
});

test("rooks move by taps and by the mouse's drag", async (t) => {
  const page = await practise(t, THREE, PHONE);
  await tap(page, [0, 0]);
  await tap(page, [0, 2]);
  await drag(page, [1, 1], [1, 3]);
  await assertStatus(page, "bad", /off the board/);
  await drag(page, [1, 1], [2, 1]);
  await assertStatus(page, "good", /Peaceful in 3 moves/);
});

test("a finger drags a rook, and does not scroll the page", async (t) => {
  const page = await practise(t, "[[2,0],[2,1],[2,2]]", { ...PHONE, viewport: { width: 360, height: 420 } });
  await swipe(page, [2, 0], [0, 0]);
  assert.deepEqual([(await cellsOf(page))[0], await page.evaluate(() => scrollY)], [[0, 0], 0]);
  const flash = await page.$eval("#board", (board) => getComputedStyle(board).webkitTapHighlightColor);
  if (!isFirefox) assert.equal(flash, "rgba(0, 0, 0, 0)");
});

test("a board with spare lines is practised too", async (t) => {
  const board = [nrooks("generate", "6", "--shape", "corner"), "--size", "7x9"];
  await followHints(await practise(t, board), Number(nrooks("solve", ...board)));
});

test("a zoomed board holds still under a drag", async (t) => {
  const page = await practise(t, JSON.stringify(Array.from({ length: 50 }, (_, col) => [30, col])));
  const scrolled = () => page.$eval("#stage", (stage) => stage.scrollTop);
  await press(page, "z");
  await page.$eval("#stage", (stage) => stage.scrollTo(0, 0));
  // Picking a rook brings it just into sight, so one row further down would scroll again.
  await press(page, "n");
  const before = await scrolled();
  await drag(page, [30, 0], [31, 0], async () => assert.equal(await scrolled(), before));
  assert.deepEqual((await cellsOf(page))[0], [31, 0]);
});

test("moves outlast a reload, and the end stays said and leads on", async (t) => {
  const page = await open(t, ["[[0,0],[0,1]]"], { hash: "#mode=practice" });
  await press(page, "n", "ArrowDown", "ArrowUp");
  await page.reload();
  assert.equal(await numberIn(page, "made"), 2);
  await press(page, "u", "u", "n");
  assert(await page.locator("#another-board").isHidden());
  await page.mouse.dblclick(...(await spot(page, 1, 1)));
  await assertStatus(page, "good", /^Peaceful in 1 move/);
  await click(page, "Try a larger board");
  assert.deepEqual([(await cellsOf(page)).length, await numberIn(page, "made")], [3, 0]);
});

test("with spare lines, a hint says no must", async (t) => {
  const page = await open(t, ["[[1,0],[1,1]]", "--size", "3x3"], { hash: "#mode=practice" });
  await click(page, "Hint");
  assert.doesNotMatch(await page.textContent("#status"), /must/);
});
