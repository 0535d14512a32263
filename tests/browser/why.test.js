import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { nrooks, planOf, rooksAfter } from "./command.js";
import { cellsOf, click, open, PHONE, press, THREE } from "./harness.js";

const SIX = nrooks("generate", "6", "--shape", "cluster", "--seed", "4");

/** What each frame shows, by the title of its step. */
async function walk(page) {
  const steps = {};
  for (;;) {
    const frame = await page.evaluate(() => {
      const texts = (selector) => [...document.querySelectorAll(selector)].map((part) => part.textContent);
      const [title, words] = texts("#lesson section:not([hidden]) h2, #status");
      const isLast = document.querySelector("#next").ariaDisabled === "true";
      return { title, words, isLast, values: texts("samp"), surpluses: texts(".surplus text") };
    });
    // The first frame of a step only gives its idea.
    steps[frame.title] = frame.title in steps ? [...steps[frame.title], frame] : [];
    if (frame.isLast) return steps;
    await press(page, "ArrowRight");
  }
}

test("the steps show the numbers that `explain` does", async (t) => {
  const steps = await walk(await open(t, [SIX], { hash: "#mode=why" }));
  assert.equal(Object.keys(steps).length, 8);
  const tables = (name) =>
    [...nrooks("explain", SIX).matchAll(new RegExp(`  ${name}((?: +[-+]?\\d+)+)`, "g"))].map(([, row]) =>
      row.trim().split(/ +/),
    );
  const [sorting, counting] = [steps["Method 1: sort"], steps["Method 2: count"]];
  const distances = sorting.slice(0, -1).map(({ values }) => values.at(-1).split(" ")[2]);
  assert.deepEqual(distances, tables("moves").slice(0, 2).flat());
  const drawn = steps["Why no plan is shorter"].map(({ surpluses }) => surpluses.map((text) => text.replace("−", "-")));
  assert.deepEqual(drawn, tables("surplus"));
  for (const frames of [sorting, counting])
    assert(
      frames
        .at(-2)
        .values.at(-1)
        .endsWith(`= ${nrooks("solve", SIX)}`),
    );

  const [crossed, uncrossed] = steps["Why sorted order is best"].map(({ words }) => Number(words.match(/= (\d+)/)[1]));
  assert(crossed > uncrossed);
});

for (const args of [["[[0,0]]"], ["[[0,1],[1,0]]"], ["[[2,3],[3,2],[3,3]]", "--size", "4x6", "--base", "1"]]) {
  test(`every frame of ${args.join(" ")} has words, and both methods reach the minimum`, async (t) => {
    const steps = await walk(await open(t, args, { hash: "#mode=why" }));
    for (const { words } of Object.values(steps).flat()) assert.doesNotMatch(words, /^$|undefined|NaN/);
    for (const method of ["Method 1: sort", "Method 2: count"]) {
      assert.deepEqual(steps[method].at(-1).values, [nrooks("solve", ...args)]);
    }
  });
}

for (const base of [0, 1]) {
  test(`the code that is shown runs, counting from ${base}`, async (t) => {
    const rooks = JSON.stringify(JSON.parse(SIX).map((cell) => cell.map((line) => line + base)));
    const page = await open(t, [rooks, "--base", String(base)], { hash: "#mode=why" });
    for (const method of ["sorting", "counting"]) {
      const lines = await page.locator(`#${method}-code code`).allTextContents();
      const code = ["from collections import Counter", `n = 6; rows, cols = zip(*${rooks})`, ...lines, "print(moves)"];
      assert.equal(execFileSync("python3", ["-c", code.join("\n")], { encoding: "utf8" }).trim(), nrooks("solve", SIX));
    }
  });
}

test("buttons and the slider steer it, and the plan ends where the command's does", async (t) => {
  const page = await open(t, [THREE]);
  await click(page, "Why");
  for (let step = 1; step < 7; step++) await click(page, "Next step");
  await page.fill("#frames", "3");
  assert.deepEqual(await cellsOf(page), rooksAfter(planOf(THREE), 2));
  await click(page, "Details");
  await click(page, "Details");
  assert.equal(await page.textContent("#step-number"), "Step 8 of 8");
  await click(page, "Back");
  assert.deepEqual(await cellsOf(page), rooksAfter(planOf(THREE), 3));
});

const FIVE = "[[0,1],[0,3],[1,3],[1,4],[3,3]]";

test("the main button takes the short way, which shows each result, and a reload keeps the place", async (t) => {
  const page = await open(t, [FIVE], { hash: "#mode=why" });
  const said = [];
  for (let step = 1; step < 8; step++) {
    await page.click("#steering .primary");
    said.push(await page.textContent("#status"));
  }
  assert.equal(said.filter((words) => words.includes("= 9 moves")).length, 2);
  assert.match(said.at(-1), /at most 8 comparisons/);
  await page.reload();
  assert.equal(await page.textContent("#step-number"), "Step 8 of 8");
  const one = await open(t, ["[[0,0]]"], { hash: "#mode=why" });
  await press(one, "End");
  assert.match(await one.textContent("#status"), /0 comparisons, and counting takes 1 addition\./);
});

for (const [screen, options] of Object.entries({ desk: {}, phone: PHONE })) {
  test(`on a ${screen}, every shadow of five rooks has its number, and of fifty the one that is named`, async (t) => {
    const page = await open(t, [FIVE], { hash: "#mode=why", ...options });
    await press(page, "Space", "Space");
    assert.equal(await page.locator(".shadow text").count(), 10);
    const large = await open(t, [nrooks("generate", "50")], { hash: "#mode=why", ...options });
    await press(large, "Space", "Space", "ArrowRight");
    const [, rook] = (await large.textContent("#status")).match(/rook (\d+)/);
    assert.deepEqual([...new Set(await large.locator(".lit text").allTextContents())], [rook]);
  });
}

test("the legend names only what the margins show, and a path starts at its own shadow", async (t) => {
  const page = await open(t, [THREE], { hash: "#mode=why" });
  const legend = async () => (await page.innerText("#legend")).trim().split("\n");
  assert.deepEqual(await legend(), ["Crowded line", "Empty line"]);
  await press(page, "Space", "Space", "Space");
  assert.deepEqual(await legend(), ["A rook's shadow", "Its target"]);

  const left = async (rook) => (await page.locator("#right .shadow", { hasText: rook }).boundingBox()).x;
  assert((await left("1")) > (await left("2")), "rooks 1 and 2 share a row, and only rook 1 has a path");
});

test("a surplus that is a bar has its sign", async (t) => {
  const reach = async (rooks) => {
    const page = await open(t, [JSON.stringify(rooks)], { hash: "#mode=why" });
    await press(page, "Space", "Space", "Space", "Space");
    return page.$eval("#right .surplus-bars", (bars) => bars.getBBox().x);
  };
  const inRow = (row) => Array.from({ length: 60 }, (_, col) => [row, col]);
  assert((await reach(inRow(59))) + 10 < (await reach(inRow(0))));
});
