import assert from "node:assert/strict";
import test from "node:test";
import { nrooks, planOf, rooksAfter, write } from "./command.js";
import {
  assertStatus,
  cellsOf,
  click,
  drag,
  numberIn,
  open,
  PHONE,
  press,
  pressed,
  retype,
  spot,
  swipe,
  THREE,
  tabTo,
  tap,
} from "./harness.js";

const edit = (t, options) => open(t, [THREE], { hash: "#mode=edit", ...options });

/** The picture, the list and the minimum all agree with `list`. */
async function assertBoard(page, list) {
  assert.deepEqual([JSON.stringify(await cellsOf(page)), await page.inputValue("#list")], [list, list]);
  assert.equal(await numberIn(page, "minimum"), Number(nrooks("solve", list)));
}

test("the mouse adds, drags and removes rooks, and the minimum follows", async (t) => {
  const page = await edit(t);
  await page.mouse.click(...(await spot(page, 0, 1)));
  await assertBoard(page, "[[0,0],[1,0],[1,1],[0,1]]");
  const moved = "[[3,3],[1,0],[1,1],[0,1]]";
  await drag(page, [0, 0], [3, 3], async () =>
    assert.equal(await numberIn(page, "minimum"), Number(nrooks("solve", moved))),
  );
  await drag(page, [3, 3], [1, 1]);
  await assertStatus(page, "bad", /holds a rook already/);
  await assertBoard(page, moved);
  await page.mouse.click(...(await spot(page, 1, 1)));
  await assertBoard(page, "[[2,2],[1,0],[0,1]]");
  await drag(page, [1, 0], [1, -1]);
  await assertBoard(page, "[[2,2],[1,0],[0,1]]");
  await click(page, "Undo");
  await assertBoard(page, moved);
});

test("keys alone do the same", async (t) => {
  const page = await open(t, [THREE]);
  await press(page, "4", "ArrowRight", "Space", "Shift+ArrowRight");
  await assertBoard(page, "[[0,0],[1,0],[1,1],[0,2]]");
  await press(page, "Space");
  await assertBoard(page, THREE);
  await tabTo(page, "list");
  await page.keyboard.type("[[0,1], [1,1]]");
  await press(page, "Tab", "Enter");
  await assertBoard(page, "[[0,1],[1,1]]");
});

test("and so does a finger", async (t) => {
  const page = await edit(t, PHONE);
  await tap(page, [2, 2]);
  await tap(page, [0, 0]);
  await assertBoard(page, "[[1,0],[1,1],[2,2]]");
  await swipe(page, [2, 2], [0, 1]);
  await assertBoard(page, "[[1,0],[1,1],[0,1]]");
});

test("a drawn board is the one that every mode has", async (t) => {
  const page = await edit(t);
  await retype(page, "count", "9");
  await page.selectOption("#shape", "corner");
  await click(page, "Draw");
  const list = await page.inputValue("#list");
  assert(JSON.parse(list).length === 9 && Math.max(...JSON.parse(list).flat()) === 2);
  await retype(page, "count", "1001");
  await click(page, "Draw");
  await assertStatus(page, "bad", /from 1 to 1000/);
  await press(page, "1", "End");
  assert.deepEqual(await cellsOf(page), rooksAfter(planOf(list), 54));
  await press(page, "3");
  assert.equal(await numberIn(page, "needed"), 54);
});

test("the list is copied", async (t) => {
  const page = await edit(t);
  await click(page, "Copy");
  await page.getByText("Copied").waitFor();
  await page.fill("#list", "");
  await press(page, "ControlOrMeta+v");
  assert.equal(await page.inputValue("#list"), THREE);
});

test("the address keeps the board, and a link shares it", async (t) => {
  const page = await open(t, [THREE, write("plan.txt", "1\n3 R\n")], { hash: "#mode=edit" });
  await page.mouse.click(...(await spot(page, 0, 1)));
  const hash = await page.evaluate(() => location.hash);
  await page.reload();
  await assertBoard(page, "[[0,0],[1,0],[1,1],[0,1]]");
  await click(page, "Undo");
  await click(page, "Watch");
  await assertStatus(page, "bad", /not peaceful/);
  assert.equal(await page.evaluate(() => location.hash), "#mode=watch");

  const other = await open(t, ["[[0,0]]"], { hash });
  await assertBoard(other, "[[0,0],[1,0],[1,1],[0,1]]");
  await other.evaluate(() => location.assign("#board=[[0,0],[0,1]]&mode=practice"));
  await other.getByText("2 rooks on a board").waitFor();
  assert.deepEqual(await pressed(other), ["Practice"]);
});

test("what is pasted or comes in the address stays text", async (t) => {
  const markup = "<img src=x onerror=f>";
  const page = await edit(t, { hash: `#mode=edit&board=${encodeURIComponent(markup)}` });
  assert.match(await page.textContent("#notice"), /in the address is refused/);
  await page.fill("#list", `[[0,0],[${markup}]]`);
  await click(page, "Use this list");
  await assertStatus(page, "bad", new RegExp(`entry 2, “${markup}”`));
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(JSON.stringify(await cellsOf(page)), THREE);
});

test("a double click adds one rook, and a swipe off the board takes none", async (t) => {
  const page = await edit(t);
  const [x, y] = await spot(page, 0, 1);
  await page.mouse.dblclick(x, y);
  await assertBoard(page, "[[0,0],[1,0],[1,1],[0,1]]");
  const phone = await edit(t, PHONE);
  await swipe(phone, [1, 1], [3, 1]);
  await assertBoard(phone, THREE);
});

test("Esc or another mode ends a drag", async (t) => {
  const page = await edit(t);
  for (const key of ["Escape", "3"]) {
    await drag(page, [0, 0], [2, 2], () => press(page, key));
    assert.equal(JSON.stringify(await cellsOf(page)), THREE);
  }
  assert.deepEqual(await pressed(page), ["Practice"]);
});

test("a paste replaces the old list, and is never lost in silence", async (t) => {
  const page = await edit(t);
  await click(page, "Copy");
  await page.getByText("Copied").waitFor();
  await page.focus("#list");
  await press(page, "End", "ControlOrMeta+v");
  assert.equal(await page.inputValue("#list"), THREE);
  for (const [list, button] of Object.entries({ "[[0,0],[0,1]]": "Copy", "[[0,0]]": "Why" })) {
    await page.fill("#list", list);
    await click(page, button);
    assert.equal(JSON.stringify(await cellsOf(page)), list);
  }
  await click(page, "Edit");
  await page.fill("#list", "[[0,0],[0");
  await click(page, "Watch");
  await assertStatus(page, "bad", /refused/);
  for (const mode of ["Watch", "Edit"]) await click(page, mode);
  assert.equal(await page.inputValue("#list"), "[[0,0],[0");
});

test("a mangled address is read, or its fault is in sight in any mode", async (t) => {
  const two = "[[0,0],[0,1]]";
  for (const hash of [`?board=${two}&mode=why`, `#${two}&mode=why`, `#mode=why&amp;board=${two}`]) {
    const page = await open(t, [THREE], { hash });
    assert.deepEqual([JSON.stringify(await cellsOf(page)), await pressed(page)], [two, ["Why"]], hash);
    assert(await page.locator("#notice").isHidden());
  }
  for (const [field, notice] of [
    ["board=[[0,0],[0", /cut short/],
    ["board=[[1,1],[2,2]]", /counting from 1/],
    [`bord=${two}`, /“bord” in the address/],
  ]) {
    const page = await open(t, [THREE], { hash: `#mode=why&${field}`, ...PHONE });
    assert.match(await page.locator("#notice:visible").textContent(), notice);
  }
});
