// What holds in every mode: keys, history, a phone's screen, and access.

import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { folder, nrooks, write } from "./command.js";
import { cellsOf, click, numberIn, open, PHONE, press, pressed, THREE, tabTo, touch } from "./harness.js";

const EIGHT = nrooks("generate", "8", "--shape", "cluster", "--seed", "2");

test("by keys alone, the switch to Practice lets go of the arrows", async (t) => {
  const page = await open(t, [THREE]);
  await tabTo(page, "mode-practice");
  await press(page, "Enter", "n", "ArrowRight");
  assert.deepEqual([await pressed(page), (await cellsOf(page))[0]], [["Practice"], [0, 1]]);
});

for (const [id, keys] of [
  ["all-at-once", ["Space"]],
  ["speed", ["ArrowDown"]],
  ["show-keys", ["Enter", "Escape"]],
  ["targets", ["Space"]],
  ["theme", ["Enter"]],
]) {
  test(`after #${id} is used by keys, the arrows step and Space plays`, async (t) => {
    const page = await open(t, [EIGHT]);
    await tabTo(page, id);
    await press(page, ...keys);
    const settings = async () => [await pressed(page), await page.inputValue("#speed")];
    const before = await settings();
    await press(page, "Space");
    assert.equal(await page.textContent("#play"), "Pause");
    await press(page, "Home", "ArrowRight");
    assert((await numberIn(page, "made")) > 0);
    assert.deepEqual(await settings(), before);
  });
}

const leaveAndReturn = async (page) => {
  await page.goto(pathToFileURL(join(folder, write("other.html", "<!doctype html><title>Other</title>"))).href);
  await page.evaluate(() => history.back());
  await page.locator(".rook").first().waitFor();
};

for (const [name, action] of Object.entries({ Back: leaveAndReturn, reload: (page) => page.reload() })) {
  test(`after ${name}, the controls agree with the board, and the theme stays`, async (t) => {
    const page = await open(t, [EIGHT]);
    const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await paper();
    await page.click("#theme");
    await click(page, "All at once");
    await press(page, "t", "ArrowDown", "ArrowRight", "3", "n", "ArrowUp");
    await action(page);

    assert.notEqual(await paper(), light);
    assert.equal((await pressed(page))[0], "Practice");
    assert.equal(await numberIn(page, "needed"), Number(nrooks("solve", JSON.stringify(await cellsOf(page)))));
    assert.equal(await page.locator(".target-rings").count(), Number((await pressed(page)).includes("Targets")));
    await click(page, "Watch");
    const isAtOnce = Number(await page.getAttribute("#scrub", "max")) < (await numberIn(page, "minimum"));
    assert.equal((await pressed(page)).includes("All at once"), isAtOnce);
    assert.equal((await page.inputValue("#scrub")) === "0", (await numberIn(page, "made")) === 0);
  });
}

for (const rooks of [3, 50]) {
  test(`a phone shows ${rooks} rooks, the main button and the message together`, async (t) => {
    const page = await open(t, [nrooks("generate", String(rooks), "--shape", "corner")], PHONE);
    for (const [mode, button] of Object.entries({ watch: "play", why: "next", practice: "hint", edit: "draw" })) {
      await touch(page, await page.$eval(`#mode-${mode}`, (tab) => [tab.offsetLeft + 9, tab.offsetTop + 9]));
      await page.locator(`#${button}`).waitFor();
      for (const id of ["board", button, mode === "why" ? "lesson" : "status"]) {
        const { x, y, width, height } = await page.locator(`#${id}`).boundingBox();
        assert(y >= 0 && y + height <= 560 && x + width <= 360, `#${id} in ${mode}`);
      }
      assert(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
    }
  });
}

for (const [screen, options] of Object.entries({ desk: {}, phone: PHONE })) {
  test(`axe-core finds nothing in any mode or theme, on a ${screen}`, async (t) => {
    const page = await open(t, [nrooks("generate", "30")], options);
    await page.evaluate(axe.source);
    for (const theme of ["light", "dark"]) {
      for (const keys of [["1", "z"], ["2"], ["Shift+ArrowRight", "Shift+ArrowRight"], ["3", "h"], ["4"], ["?"]]) {
        await press(page, ...keys);
        const { violations } = await page.evaluate(() => globalThis.axe.run());
        const found = violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`);
        assert.deepEqual(found, [], `${theme}, after ${keys}`);
      }
      await press(page, "Escape");
      await page.click("#theme");
    }
  });
}
