// Runs the command, and opens what it wrote in Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const { NROOKS, CHROMIUM } = process.env;
assert(NROOKS && CHROMIUM, "set NROOKS and CHROMIUM to the two programs, as scripts/test does");

export const folder = mkdtempSync(join(tmpdir(), "nrooks-"));
const browser = await chromium.launch({ executablePath: CHROMIUM });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function nrooks(...args) {
  const { status, stdout, stderr } = spawnSync(NROOKS, args, { cwd: folder, encoding: "utf8", maxBuffer: 1e8 });
  assert(status === 0 || status === 1, stderr);
  return stdout.trim();
}

export function write(name, text) {
  writeFileSync(join(folder, name), text);
  return name;
}

/** Opens `nrooks replay ARGS`. The test fails on any message, dialog or request of the page's. */
export async function open(test, args, { file = "replay.html", ...options } = {}) {
  nrooks("replay", ...args, "-o", file);
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  const url = pathToFileURL(join(folder, file)).href;
  const noise = [];
  page.on("console", (message) => noise.push(message.text()));
  page.on("pageerror", (error) => noise.push(error.message));
  page.on("dialog", (dialog) => dialog.dismiss(noise.push(dialog.message())));
  page.on("request", (request) => request.url() === url || noise.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(noise, []);
  });
  await page.goto(url);
  return page;
}

/** Where `selector`'s shapes are on the screen, as rows and columns of the board. */
export const cellsOf = (page, selector = ".rook") =>
  page.$$eval(selector, (shapes) => {
    const board = document.querySelector(".light-squares");
    const { top, left, width } = board.getBoundingClientRect();
    const side = width / board.width.baseVal.value;
    return shapes.map((shape) => {
      const box = shape.getBoundingClientRect();
      return [box.top + box.height / 2 - top, box.left + box.width / 2 - left].map((at) => Math.floor(at / side));
    });
  });

export const numberIn = async (page, id) => Number((await page.textContent(`#${id}`)).replaceAll(",", ""));

export async function assertStatus(page, tone, pattern) {
  assert.match(await page.textContent("#status"), pattern);
  assert.equal(await page.getAttribute("#status", "data-tone"), tone);
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export const planOf = (...args) => JSON.parse(nrooks("plan", ...args, "--format", "json"));

/** The rooks after so many single moves of a JSON plan. */
export function rooksAfter(plan, moves) {
  const rooks = structuredClone(plan.rooks);
  let left = moves;
  for (const { rook, to } of plan.slides) {
    for (const axis of [0, 1]) {
      for (; left > 0 && rooks[rook][axis] !== to[axis]; left--)
        rooks[rook][axis] += Math.sign(to[axis] - rooks[rook][axis]);
    }
  }
  return rooks;
}
