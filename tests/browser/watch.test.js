import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { folder, nrooks, planOf, rooksAfter, write } from "./command.js";
import { assertStatus, cellsOf, click, launch, numberIn, open, press, startsOf, THREE } from "./harness.js";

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
  nrooks("replay", "[[0,0]]", "-o", "least.html");
  const [size, least] = ["replay.html", "least.html"].map((name) => statSync(join(folder, name)).size);
  assert(size - least < 30_000 && size < 400_000);
  for (const moves of [123_456, 7, plan.moves, 200_001, 0]) {
    await page.fill("#scrub", String(moves));
    assert.deepEqual(await cellsOf(page), rooksAfter(plan, moves));
  }
});

test("all at once never has two rooks on a cell, and ends where the plan does", async (t) => {
  const board = nrooks("generate", "20", "--shape", "corner");
  const [page, plan] = [await open(t, [board]), planOf(board)];
  await click(page, "All at once");
  const ticks = Number(await page.getAttribute("#scrub", "max"));
  assert(ticks > 10 && ticks < 40);
  for (let tick = 0; tick < ticks; tick++) {
    await press(page, "ArrowRight");
    assert.equal(new Set((await cellsOf(page)).map(String)).size, 20);
  }
  assert.deepEqual(await cellsOf(page), rooksAfter(plan, plan.moves));
  assert.equal(await numberIn(page, "made"), plan.moves);
});

for (const glides of [true, false]) {
  test(`playing ${glides ? "glides between" : "with reduced motion jumps between"} cells`, async (t) => {
    const browser = await launch(!glides);
    const page = await open(t, [THREE], { browser });
    t.after(() => browser.close());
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
  assert.equal(await page.locator(".target-rings").count(), 0);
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
  await assertStatus(page, "bad", /illegal move 5, on line 6 of the plan: rook 2 .* runs into rook 3/);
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

test("a plan of slides says which slide is illegal, and after how many moves", async (t) => {
  const slides = "# mine\nrook 0: (0, 0) -> (0, 2)\nrook 0: (0, 2) -> (2, 2)\nrook 1: (1, 0) -> (1, 2)\n";
  const words = /illegal slide 3, on line 4 of the plan, after 4 moves of one cell/;
  const page = await open(t, [THREE, write("plan.txt", slides)]);
  await assertStatus(page, "bad", words);
  await press(page, "End");
  assert.equal(await numberIn(page, "made"), 4);
  assert.match(await (await open(t, [THREE, "plan.txt"], { file: "replay.svg" })).content(), words);
});

test("a plan that is too long says so at once, and its wasted moves are marked", async (t) => {
  const page = await open(t, [THREE, write("plan.txt", "7\n3 R\n3 U\n3 D\n3 D\n1 R\n1 R\n1 L\n")]);
  await assertStatus(page, "wasted", /7 moves, 4 more than the minimum/);
  assert.equal(await page.getAttribute("#wasted-ticks", "d"), "M1 0h1v1h-1zM5 0h1v1h-1z");
  const tails = (await startsOf(page, ".arrows.wasted")).filter((_, stroke) => stroke % 2 === 0);
  assert.equal(JSON.stringify(tails), "[[1,2],[0,1]]");
  await press(page, "ArrowRight");
  await assertStatus(page, "plain", /goes right/);
  await press(page, "ArrowRight");
  await assertStatus(page, "wasted", /goes up.*wasted/);
});

test("of a slide that goes too far, only the move past the target is called wasted", async (t) => {
  const page = await open(t, [
    "[[0,0],[1,0],[2,2]]",
    write("plan.txt", "rook 0: (0, 0) -> (0, 2)\nrook 0: (0, 2) -> (0, 1)\n"),
  ]);
  await press(page, "ArrowRight");
  await assertStatus(page, "plain", /^Rook 0 goes right, from \(0,.0\) to \(0,.2\)\.$/);
  await press(page, "ArrowRight");
  await assertStatus(page, "wasted", /to \(0,.2\)\. On the way, the move from \(0,.1\) to \(0,.2\) is wasted/);
});

test("an unpeaceful plan says so at once, and its targets are right ones", async (t) => {
  const page = await open(t, [THREE, write("plan.txt", "1\n3 R\n")]);
  await assertStatus(page, "bad", /not peaceful/);
  await press(page, "t");
  assert.deepEqual(await startsOf(page, ".target-rings"), rooksAfter(planOf(THREE), 3));
});

test("changing pace moves no rook", async (t) => {
  const [page, plan] = [await open(t, [EIGHT]), planOf(EIGHT)];
  for (const pace of ["All at once", "One at a time", "All at once"]) {
    await press(page, "ArrowRight");
    const before = [await cellsOf(page), await numberIn(page, "made")];
    await click(page, pace);
    assert.deepEqual([await cellsOf(page), await numberIn(page, "made")], before);
  }
  await press(page, "End");
  assert.deepEqual([await cellsOf(page), await numberIn(page, "made")], [rooksAfter(plan, plan.moves), plan.moves]);
});

test("zoom goes to the current move, and the margins stay", async (t) => {
  const page = await open(t, [nrooks("generate", "600", "--shape", "cluster", "--seed", "2")]);
  assert.equal(await page.locator(".dark-squares").count(), 0, "no square is wider than a cell");
  await press(page, "ArrowRight");
  await click(page, "Zoom");
  const [stage, rook, top, right] = await Promise.all(
    ["#stage", ".highlight", "#top", "#right"].map((part) => page.locator(part).boundingBox()),
  );
  assert(Math.abs(rook.x - stage.x - stage.width / 2) < 50 && Math.abs(rook.y - stage.y - stage.height / 2) < 50);
  assert(Math.abs(top.y - stage.y) < 1 && right.x + right.width < stage.x + stage.width + 1);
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

test("after a change of pace, going back is at the new pace too", async (t) => {
  const page = await open(t, [EIGHT]);
  await click(page, "All at once");
  await press(page, "ArrowRight");
  const made = await numberIn(page, "made");
  await click(page, "One at a time");
  await press(page, "ArrowLeft");
  assert(made > 2);
  assert.equal(await numberIn(page, "made"), made - 1);
});

test("a long plan names its first wasted move, and goes to it", async (t) => {
  const page = await open(t, ["[[0,0],[1,0],[1,1]]", write("plan.txt", "5\n3 D\n1 R\n1 L\n3 R\n2 R\n")]);
  await assertStatus(page, "wasted", /The first is move 3: Rook 1 goes left/);
  await click(page, "Go to the first wasted move");
  assert.equal(await numberIn(page, "made"), 3);
  await assertStatus(page, "wasted", /This move is wasted/);
});

test("500 rooks can be slowed to two moves a second, which a few rooks are not offered", async (t) => {
  for (const [board, slowest] of [
    [write("board.txt", nrooks("generate", "500", "--shape", "corner")), "2/s"],
    [EIGHT, "0.25"],
  ]) {
    const page = await open(t, [board]);
    await press(page, ...Array(5).fill("ArrowDown"));
    assert.equal(await page.inputValue("#speed"), slowest);
  }
});
