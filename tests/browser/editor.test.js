// The code editor, and the verdict beside it.

import assert from "node:assert/strict";
import test from "node:test";
import { assertSoon, assertStatus, cellsOf, click, open, press, pressed, THREE } from "./harness.js";
import { fromRoot, playground, submit, verdictAfter } from "./host.js";

const RIGHT = fromRoot("tests/fixtures/solutions/right.js", "utf8");

/** A text, the keys that are pressed, and the text after them. Bars mark the caret or the selection. */
const KEYSTROKES = [
  ["|", "Tab r s 1", "    rs1|"],
  ["ab|", "Tab", "ab  |"],
  ["|a\nb|\nc", "Tab Control+] Shift+Tab", "|    a\n    b|\nc"],
  ["      a|b", "Control+[", "  a|b"],
  ["      |", "Backspace", "    |"],
  ["  if a:|", "Enter", "  if a:\n      |"],
  ["f|", "( [ 0", "f([0|])"],
  ["f|", "( [ 0 ] )", "f([0])|"],
  ["f|", "( Backspace", "f|"],
  ["|a", "(", "(|a"],
  ["f(g(a|)", ")", "f(g(a)|)"],
  ["|a + b|", "(", "(|a + b|)"],
  ["  |", "{ Enter", "  {\n      |\n  }"],
  ["|", "{ Enter a Enter }", "{\n    a\n}|"],
  ["{\n    |", "}", "{\n}|"],
  ["a|", "b c Enter d e ControlOrMeta+z", "abc\n|"],
  ["a|", "b c ControlOrMeta+z", "a|"],
  ["a|", "b c ControlOrMeta+z ControlOrMeta+Shift+z", "abc|"],
];

const replaceText = (field, value) => Object.assign(field, { value }).dispatchEvent(new Event("input"));

test("keys indent, pair brackets and undo", async (t) => {
  const page = await playground(t);
  await page.focus("#source");
  for (const [before, keys, after] of KEYSTROKES) {
    await page.$eval("#source", replaceText, before.replaceAll("|", ""));
    const selection = [before.indexOf("|"), before.replace("|", "").indexOf("|")].filter((at) => at >= 0);
    await page.$eval("#source", (field, [start, end = start]) => field.setSelectionRange(start, end), selection);
    await press(page, ...keys.split(" "));
    const marked = await page.$eval("#source", ({ value, selectionStart: start, selectionEnd: end }) =>
      [value.slice(0, start), ...(start < end ? [value.slice(start, end)] : []), value.slice(end)].join("|"),
    );
    assert.equal(marked, after, `${keys} in ${before}`);
    assert.equal(await page.textContent("#coloured"), after.replaceAll("|", ""));
    assert.equal(await page.locator("#gutter div").count(), after.split("\n").length);
  }
  assert.deepEqual(await pressed(page), ["Code", "Python"]);
});

test("after Esc, Tab moves on in either direction", async (t) => {
  const page = await playground(t);
  for (const [keys, id] of [
    [["Escape", "Tab"], "run"],
    [["Escape", "Shift+Tab"], "start-over"],
    [["Escape", "Tab", "Shift+Tab"], "source"],
  ]) {
    await page.focus("#source");
    await press(page, ...keys);
    assert.equal(await page.evaluate(() => document.activeElement.id), id);
  }
});

for (const [language, code, comment] of [
  ["Python", 'if f(x1, "a # (", 12): in_row # if\n', "# if"],
  ["JavaScript", 'if (f(x1, "a # (", 12)) a.in // if\n', "// if"],
]) {
  test(`${language} is coloured in both themes, and the caret's bracket shows its partner`, async (t) => {
    const page = await playground(t);
    await click(page, language);
    await page.fill("#source", code);
    const words = page.locator("#coloured span:not(.bracket)");
    assert.deepEqual(await words.allTextContents(), ["if", "f", '"a # ("', "12", comment]);
    const colours = () => words.evaluateAll((spans) => spans.map((span) => getComputedStyle(span).color));
    const light = await colours();
    await page.click("#theme");
    assert.equal(new Set([...light, ...(await colours())]).size, 10);

    await page.focus("#source");
    await page.$eval("#source", (field, at) => field.setSelectionRange(at, at), code.indexOf("x1"));
    const paired = () => page.$$eval(".paired", (pair) => pair.map((span) => span.previousElementSibling.textContent));
    await assertSoon(async () => (await paired()).join(""), "f12");
  });
}

test("Enter at the end of a long text scrolls to the caret, and the colours scroll along", async (t) => {
  const page = await playground(t);
  await page.fill("#source", "a\n".repeat(40));
  await press(page, "ControlOrMeta+End", ...Array(5).fill("Enter"), "1");
  const isInSight = async () => {
    const [frame, digit] = await Promise.all(["#editor", ".number"].map((part) => page.locator(part).boundingBox()));
    return digit.y > frame.y && digit.y + digit.height < frame.y + frame.height;
  };
  await assertSoon(isInSight, true);
});

test("Accepted is green, and stands only beside the code that got it", async (t) => {
  const page = await playground(t);
  await click(page, "JavaScript");
  const { status } = await submit(page, RIGHT);
  const colour = await page.$eval("#status strong", (word) => getComputedStyle(word).color);
  const [red, green, blue] = colour.match(/\d+/g).map(Number);
  assert(green > 2 * Math.max(red, blue));

  await click(page, "Python");
  await assertStatus(page, "plain", /^Run tries/);
  assert.equal(await page.textContent("#facts"), "");
  await click(page, "JavaScript");
  assert.equal(await page.textContent("#status"), status);
  await page.press("#source", "x");
  await assertStatus(page, "plain", /changed your code/);
  assert(await page.locator("#passed").isHidden());
});

test("a failure of code that was changed during Submit is no verdict, and leaves the board alone", async (t) => {
  const page = await open(t, [THREE], { hash: "#mode=code" });
  await page.fill("#source", "var minMoves = () => 0;");
  const submitThenType = (field) => {
    document.querySelector("#submit").click();
    Object.assign(field, { value: "" }).dispatchEvent(new Event("input"));
  };
  await verdictAfter(page, () => page.$eval("#source", submitThenType));
  await assertStatus(page, "plain", /changed your code/);
  assert.equal(JSON.stringify(await cellsOf(page)), THREE);
});

test("while a failure is mended, its facts stay, under a heading that says whose they are", async (t) => {
  const page = await open(t, [THREE], { hash: "#mode=code" });
  const { expected } = await submit(page, "var minMoves = () => 0;");
  await page.press("#source", "x");
  await assertStatus(page, "plain", /changed your code/);
  assert(await page.getByText("Before you changed your code").isVisible());
  assert.equal(await page.textContent("[data-fact=expected]"), expected);
});

test("the stub fails, and the learner keeps their board", async (t) => {
  const page = await open(t, [THREE], { hash: "#mode=code" });
  await verdictAfter(page, () => page.click("#submit"));
  await assertStatus(page, "bad", /^Wrong answer/);
  assert.equal(JSON.stringify(await cellsOf(page)), THREE);
});
