// Opens what the command wrote, in the Chromium or the Firefox that $BROWSER names.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { chromium, firefox } from "playwright-core";
import { folder, nrooks } from "./command.js";

const executablePath = process.env.BROWSER;
assert(executablePath, "set BROWSER to the path of Chromium or Firefox, as scripts/test does");

export const isFirefox = /firefox/i.test(executablePath);
export const THREE = "[[0,0],[1,0],[1,1]]";
export const PHONE = { hasTouch: true, viewport: { width: 360, height: 560 } };

/**
 * A stock Firefox cannot be told of reduced motion page by page.
 * Playwright is held at 1.64, since later ones send a command that Firefox 153 lacks.
 */
export async function launch(reducesMotion = true) {
  const firefoxUserPrefs = {
    "ui.prefersReducedMotion": Number(reducesMotion),
    "dom.w3c_touch_events.enabled": 1,
    // Back then loads the page again and restores its fields, which is the hard case.
    "browser.sessionhistory.max_total_viewers": 0,
  };
  const browser = await (isFirefox
    ? firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs })
    : chromium.launch({ executablePath }));
  const motion = isFirefox || !reducesMotion ? {} : { reducedMotion: "reduce" };
  const newPage = async (options) => (await browser.newContext({ ...motion, ...options })).newPage();
  return { newPage, close: () => browser.close() };
}

const usual = await launch();
after(() => usual.close());

/** Opens `nrooks replay ARGS`. The test fails on any message, dialog or request of the page's. */
export async function open(test, args, { file = "replay.html", hash = "", browser = usual, ...options } = {}) {
  nrooks("replay", ...args, "-o", file);
  return visit(test, pathToFileURL(join(folder, file)).href + hash, { browser, ...options });
}

/** The same for any address. What `isExpected` matches may be requested or logged. */
export async function visit(test, address, { browser = usual, isExpected = () => false, ...options } = {}) {
  const page = await browser.newPage(options);
  const noise = [];
  const listen = (tab) => {
    tab.on("console", (message) => noise.push(message.text()));
    tab.on("pageerror", (error) => noise.push(error.message));
    tab.on("dialog", (dialog) => dialog.dismiss(noise.push(dialog.message())));
    tab.on("request", (request) => /^(file|data|about):/.test(request.url()) || noise.push(request.url()));
  };
  listen(page);
  page.context().on("page", listen);
  test.after(async () => {
    await page.context().close();
    assert.deepEqual(
      noise.filter((line) => !isExpected(line)),
      [],
    );
  });
  await page.goto(address);
  return page;
}

/** Opens the address of `page` in a second tab of the same browser. */
export async function secondTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  return tab;
}

/** Presses the browser's Back button, or with 1 its Forward button, and waits for the page to follow. */
export const goInHistory = (page, steps = -1) =>
  page.evaluate(
    (steps) =>
      new Promise((resolve) => {
        addEventListener("popstate", () => resolve(), { once: true });
        history.go(steps);
      }),
    steps,
  );

/** Waits until `read` gives `expected`, for what reaches a page late, as another tab's work does. */
export async function assertSoon(read, expected, message) {
  for (let tries = 0; tries < 100 && !isDeepStrictEqual(await read(), expected); tries++) await setTimeout(50);
  assert.deepEqual(await read(), expected, message);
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

export const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const pressed = (page) => page.locator("[aria-pressed=true]:visible").allTextContents();

/** The middle of a cell, on the screen. */
export const spot = (page, row, col) =>
  page.$eval(
    "#board",
    (board, [row, col]) => {
      const { left, top, width } = board.getBoundingClientRect();
      const side = width / board.viewBox.baseVal.width;
      return [left + (col + 0.5) * side, top + (row + 0.5) * side].map(Math.round);
    },
    [row, col],
  );

/** Drags with the mouse, and calls `midway` before it lets go. */
export async function drag(page, from, to, midway) {
  await page.mouse.move(...(await spot(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await spot(page, ...to)), { steps: 3 });
  await midway?.();
  await page.mouse.up();
}

/** A finger goes down on the first point of the screen, through the others, and up. Playwright has no such call. */
export async function touch(page, ...points) {
  if (isFirefox) {
    const session = page._connection.toImpl(page).delegate._session;
    const [first, ...rest] = points.map(([x, y]) => ({ type: "pointerMove", x, y }));
    const actions = [first, { type: "pointerDown", button: 0 }, ...rest, { type: "pointerUp", button: 0 }];
    const finger = { type: "pointer", id: "finger", parameters: { pointerType: "touch" }, actions };
    await session.send("input.performActions", { context: session.sessionId, actions: [finger] });
  } else {
    const session = await page.context().newCDPSession(page);
    const send = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    for (const [step, [x, y]] of points.entries()) await send(step === 0 ? "touchStart" : "touchMove", [{ x, y }]);
    await send("touchEnd", []);
  }
}

export const tap = async (page, cell) => touch(page, await spot(page, ...cell));

export async function swipe(page, from, to) {
  const [start, end] = [await spot(page, ...from), await spot(page, ...to)];
  const between = (share) => start.map((at, axis) => Math.round(at + share * (end[axis] - at)));
  await touch(page, ...[0, 0.2, 0.4, 0.6, 0.8, 1].map(between));
}

export async function retype(page, id, text) {
  await page.click(`#${id}`);
  await press(page, "ControlOrMeta+a", "Backspace");
  await page.keyboard.type(text);
}

/** Presses Tab until the element with this id has the focus. Esc takes it out of the editor first. */
export async function tabTo(page, id) {
  const isBefore = await page.$eval(`#${id}`, (to) => to.compareDocumentPosition(document.activeElement) === 4);
  for (let tabs = 0; (await page.evaluate(() => document.activeElement.id)) !== id; tabs++) {
    assert(tabs < 30, `Tab does not reach #${id}`);
    if (await page.evaluate(() => document.activeElement.id === "source")) await press(page, "Escape");
    await press(page, isBefore ? "Shift+Tab" : "Tab");
  }
}

/** The points of a path of arrows or rings at which a stroke starts, as rows and columns. */
export const startsOf = async (page, selector) =>
  [...(await page.getAttribute(selector, "d")).matchAll(/M([\d.]+),([\d.]+)/g)].map(([, x, y]) =>
    [y, x].map(Math.floor),
  );
