import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { assertStatus, cellsOf, folder, nrooks, numberIn, open, planOf, press, rooksAfter, write } from "./harness.js";

const EIGHT = nrooks("generate", "8", "--shape", "cluster", "--seed", "2");

test("stepping both ways puts the rooks where the plan says, and counts them", async (t) => {
  const [page, plan] = [await open(t, [EIGHT]), planOf(EIGHT)];
  assert(plan.moves > 5);
  for (let moves = 0; moves <= plan.moves; moves++) {
    const rooks = rooksAfter(plan, moves);
    assert.deepEqual(await cellsOf(page), rooks);
    assert.equal(await numberIn(page, "made"), moves);
    const counts = [0, 1].flatMap((axis) => rooks.map((_, line) => rooks.filter((at) => at[axis] === line).length));
    assert.deepEqual((await page.locator(".count").allTextContents()).map(Number), counts);
    assert.equal(await page.locator(".count.crowded").count(), counts.filter((count) => count > 1).length);
    assert.equal(await page.locator(".count.empty").count(), counts.filter((count) => count === 0).length);
    await (moves % 2 ? press(page, "ArrowRight") : page.getByLabel("Step forward").click());
  }
  await assertStatus(page, "good", /Peaceful/);
  await press(page, "ArrowLeft");
  await page.getByLabel("Step back").click();
  assert.deepEqual(await cellsOf(page), rooksAfter(plan, plan.moves - 2));
  await press(page, "Home", "Shift+ArrowRight");
  assert.deepEqual(await cellsOf(page), plan.rooks.with(plan.slides[0].rook, plan.slides[0].to));
});

test("500 rooks in a corner fit a small file, and scrub to the right cells", async (t) => {
  const board = write("corner.txt", nrooks("generate", "500", "--shape", "corner"));
  const [page, plan] = [await open(t, [board]), planOf(board)];
  assert(statSync(join(folder, "replay.html")).size < 200_000);
  for (const moves of [123_456, 7, plan.moves, 200_001, 0]) {
    await page.fill("#scrub", String(moves));
    assert.deepEqual(await cellsOf(page), rooksAfter(plan, moves));
  }
});

test("all at once never has two rooks on a cell, and ends where the plan does", async (t) => {
  const board = nrooks("generate", "20", "--shape", "corner");
  const [page, plan] = [await open(t, [board]), planOf(board)];
  await page.getByLabel("All at once").click();
  const ticks = Number(await page.getAttribute("#scrub", "max"));
  assert(ticks > 10 && ticks < 40);
  for (let tick = 0; tick < ticks; tick++) {
    await press(page, "ArrowRight");
    assert.equal(new Set((await cellsOf(page)).map(String)).size, 20);
  }
  assert.deepEqual(await cellsOf(page), rooksAfter(plan, plan.moves));
  assert.equal(await numberIn(page, "made"), plan.moves);
});

for (const [reducedMotion, glides] of [
  ["no-preference", true],
  ["reduce", false],
]) {
  test(`playing ${glides ? "glides between" : "with reduced motion jumps between"} cells`, async (t) => {
    const page = await open(t, ["[[0,0],[1,0],[1,1]]"], { reducedMotion });
    const seen = await page.evaluateHandle(() => {
      const transforms = [];
      const record = (changes) => transforms.push(...changes.map(({ target }) => target.getAttribute("transform")));
      new MutationObserver(record).observe(document.body, { subtree: true, attributeFilter: ["transform"] });
      return transforms;
    });
    await press(page, "Space");
    await page.getByText("Peaceful, in the fewest").waitFor();
    assert.equal(
      (await seen.jsonValue()).some((transform) => transform.includes(".")),
      glides,
    );
  });
}

test("keys pause, change speed, show targets and list themselves", async (t) => {
  const page = await open(t, [EIGHT]);
  await press(page, "ArrowDown", "Space");
  assert.deepEqual([await page.inputValue("#speed"), await page.textContent("#play")], ["0.5", "Pause"]);
  await press(page, "Space");
  assert.equal(await page.textContent("#play"), "Play");
  assert.equal(await page.getAttribute(".target-rings", "d"), "");
  await press(page, "t", "?");
  assert.equal((await page.getAttribute(".target-rings", "d")).match(/M/g).length, 8);
  assert(await page.getByRole("dialog").isVisible());
});

test("a bad plan stops at its first illegal move, which is marked", async (t) => {
  const plan = write("plan.txt", "6\n3 R\n3 D\n2 R\n2 D\n2 R\n1 D\n");
  const page = await open(t, ["[[0,0],[1,0],[1,1]]", plan]);
  assert(await page.locator("#pace").isHidden());
  await press(page, "End", "ArrowLeft");
  assert.equal(await page.locator(".illegal").count(), 0);
  await press(page, "ArrowRight", "ArrowRight");
  assert.equal(await numberIn(page, "made"), 4);
  assert.deepEqual(await cellsOf(page), [
    [0, 0],
    [2, 1],
    [2, 2],
  ]);
  assert.deepEqual(await cellsOf(page, ".illegal circle"), [[2, 2]]);
  await assertStatus(page, "bad", /illegal move 5: rook 2 .* runs into rook 3/);
});

test("a file's name stays text", async (t) => {
  for (const name of ["<img src=x onerror=alert(1)>.txt", '<!--<script>"&amp;.txt']) {
    const page = await open(t, [write(name, "[[0,0]]")]);
    assert.equal(await page.textContent("h1"), name);
    assert.equal(await page.locator("img").count(), 0);
    const picture = await open(t, [name], { file: "replay.svg" });
    assert((await picture.textContent("title")).startsWith(name));
  }
});

test("the page fits a phone, and every control has a name", async (t) => {
  const page = await open(t, [nrooks("generate", "50")], { viewport: { width: 320, height: 640 } });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  const controls = (await page.locator("body").ariaSnapshot()).match(/- (button|slider|radio|checkbox|combobox).*/g);
  assert(controls.length > 10 && controls.every((control) => control.includes('"')), controls.join("\n"));
});

test("the picture moves the rooks to their targets with no script", async (t) => {
  const [page, plan] = [await open(t, [EIGHT], { file: "replay.svg" }), planOf(EIGHT)];
  const cellsAt = (share) =>
    page.$eval(
      "svg",
      (svg, share) => {
        svg.pauseAnimations();
        svg.setCurrentTime(share * svg.querySelector("animate").getSimpleDuration());
        const board = svg.querySelectorAll("rect")[1].getBoundingClientRect();
        return [...svg.querySelectorAll("g > path")].map((rook) => {
          const { top, left } = rook.getBoundingClientRect();
          return [top - board.top, left - board.left].map((at) => Math.floor((8 * at) / board.width));
        });
      },
      share,
    );
  assert.deepEqual(await cellsAt(0), plan.rooks);
  assert.deepEqual(await cellsAt(0.99), rooksAfter(plan, plan.moves));
  assert.equal(await page.locator("script").count(), 0);
});
