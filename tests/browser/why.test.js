import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { nrooks, planOf, rooksAfter } from "./command.js";
import { cellsOf, click, open, press, THREE } from "./harness.js";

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
  for (let step = 1; step < 7; step++) await click(page, "Skip to the next step");
  await page.fill("#frames", "3");
  assert.deepEqual(await cellsOf(page), rooksAfter(planOf(THREE), 2));
  await click(page, "Next");
  await click(page, "Next");
  assert.equal(await page.textContent("#step-number"), "Step 8 of 8");
  await click(page, "Back");
  assert.deepEqual(await cellsOf(page), rooksAfter(planOf(THREE), 3));
});
