// What a learner needs must be on a phone's small screen, and not under something else.

import assert from "node:assert/strict";
import test from "node:test";
import { cellsOf, open, PHONE, spot, THREE, touch } from "./harness.js";
import { submit } from "./host.js";

const FIVE = "[[0,1],[0,3],[1,3],[1,4],[3,3]]";

/** Whether a finger at the top and at the bottom of the element would touch it. */
const isInSight = (page, selector) =>
  page.$eval(selector, (element) => {
    const { left, top, bottom, width } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(left + width / 2, y)));
  });

for (const viewport of [PHONE.viewport, { width: 390, height: 664 }]) {
  const phone = { ...PHONE, viewport };

  test(`at ${viewport.width} px, each step of Why opens with its text and its answer in sight`, async (t) => {
    const page = await open(t, [FIVE], { hash: "#mode=why", ...phone });
    for (let step = 2; step <= 8; step++) {
      await page.evaluate((isAtBottom) => scrollTo(0, isAtBottom ? 9999 : 0), step % 2 === 0);
      await page.click("#next-step");
      for (const part of ["#lesson", "#status", "#next-step"]) assert(await isInSight(page, part), `${part}, ${step}`);
      if (step === 3) assert.match(await page.textContent("#status"), /= 9 moves/);
    }
  });

  test(`at ${viewport.width} px, a verdict comes with its failing board in sight`, async (t) => {
    const page = await open(t, [THREE], { hash: "#mode=code", ...phone });
    await submit(page, "var minMoves = () => 0;");
    for (const part of ["#status", "#board", "[data-fact=expected]"]) assert(await isInSight(page, part), part);
    assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
}

test("a double tap adds one rook, though the finger lands a little to the side", async (t) => {
  const page = await open(t, [THREE], { hash: "#mode=edit", ...PHONE });
  // A busy machine must not turn the double tap into two slow ones.
  await page.evaluate(() => Object.defineProperty(PointerEvent.prototype, "timeStamp", { value: 0 }));
  const [x, y] = await spot(page, 2, 2);
  await touch(page, [x, y]);
  await touch(page, [x + 12, y + 12]);
  assert.equal(JSON.stringify(await cellsOf(page)), "[[0,0],[1,0],[1,1],[2,2]]");
});
