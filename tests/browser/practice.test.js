import assert from "node:assert/strict";
import test from "node:test";
import { assertStatus, cellsOf, nrooks, numberIn, open, press } from "./harness.js";

const THREE = "[[0,0],[1,0],[1,1]]";

async function practise(t, board, options) {
  const page = await open(t, [board], options);
  await page.getByLabel("Practice", { exact: true }).first().click();
  return page;
}

/** The middle of a cell of a 3×3 board, on the screen. */
async function spot(page, row, col) {
  const { x, y, width } = await page.locator(".light-squares").boundingBox();
  return [x + ((col + 0.5) * width) / 3, y + ((row + 0.5) * width) / 3];
}

for (const [seed, shape] of ["uniform", "uniform", "corner", "cluster", "row", "column"].entries()) {
  test(`following hints solves a ${shape} board in exactly the minimum (seed ${seed})`, async (t) => {
    const board = nrooks("generate", "7", "--shape", shape, "--seed", String(seed));
    const [page, minimum] = [await practise(t, board), Number(nrooks("solve", board))];
    assert(minimum > 0);
    for (let left = minimum; left > 0; left--) {
      assert.equal(await numberIn(page, "needed"), left);
      await press(page, "h");
      const [, way] = (await page.textContent("#status")).match(/\) (up|down|left|right):/);
      await press(page, `Arrow${way[0].toUpperCase()}${way.slice(1)}`);
    }
    await assertStatus(page, "good", new RegExp(`Peaceful in ${minimum} moves?, the fewest`));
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
  await assertStatus(page, "wasted", /adds 2 moves/);
  assert.equal(await numberIn(page, "needed"), Number(nrooks("solve", "[[0,0],[1,0],[0,2]]")));
  await page.getByRole("button", { name: "Undo" }).click();
  assert.deepEqual((await cellsOf(page))[2], [1, 2]);
  await page.getByRole("button", { name: "Reset" }).click();
  assert.deepEqual([await cellsOf(page), await numberIn(page, "made")], [JSON.parse(THREE), 0]);
});

test("rooks move by touch and by dragging", async (t) => {
  const page = await practise(t, THREE, { hasTouch: true, viewport: { width: 375, height: 700 } });
  await page.touchscreen.tap(...(await spot(page, 0, 0)));
  await page.touchscreen.tap(...(await spot(page, 0, 2)));
  await page.mouse.move(...(await spot(page, 1, 1)));
  await page.mouse.down();
  await page.mouse.move(...(await spot(page, 2, 1)));
  await page.mouse.up();
  await assertStatus(page, "good", /Peaceful in 3 moves/);
});

test("a board with spare lines offers no practice", async (t) => {
  const page = await open(t, [THREE, "--size", "4x6"]);
  assert(await page.locator("#modes").isHidden());
});
