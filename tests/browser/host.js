// A static host on loopback, with the playground and the real Pyodide from npm.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { folder, write } from "./command.js";
import { visit } from "./harness.js";

export const fromRoot = (path, encoding) => readFileSync(new URL(`../../${path}`, import.meta.url), encoding);

const PLAYGROUND = fromRoot("docs/playground.html", "utf8");
export const [, PUBLISHED] = PLAYGROUND.match(/data-pyodide="([^"]+)"/);

/** The paths that were asked for. Under `/missing/` there is nothing, and under `/altered/` other bytes. */
export const asked = [];

const server = createServer(({ url }, response) => {
  asked.push(url);
  const [, source, name] = url.split("/");
  response.setHeader("access-control-allow-origin", "*");
  if (source === "missing") response.destroy();
  else if (source === "altered") response.end("other");
  else if (source === "pyodide") response.end(fromRoot(`node_modules/pyodide/${name}`));
  else response.setHeader("content-type", "text/html").end(pageWith("pyodide"));
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => server.close().closeAllConnections());

export const HOST = `http://127.0.0.1:${server.address().port}`;

const pageWith = (source) => PLAYGROUND.replaceAll(PUBLISHED, `${HOST}/${source}/`);

/** Opens the playground in Code mode, from a file unless it `isHosted`. */
export function playground(test, { source = "pyodide", isHosted = false, hash = "#mode=code", ...options } = {}) {
  const file = pathToFileURL(join(folder, write("playground.html", pageWith(source)))).href;
  const isExpected = (line) => line.startsWith(HOST) || options.alsoExpected?.test(line);
  return visit(test, (isHosted ? `${HOST}/` : file) + hash, { ...options, isExpected });
}

/** Waits for the verdict that `act` asks for, and gives it with its facts. */
export async function verdictAfter(page, act) {
  await act();
  await page.locator("#busy").waitFor({ state: "hidden", timeout: 120_000 });
  return page.evaluate(() => ({
    status: document.querySelector("#status").textContent,
    ...Object.fromEntries(
      [...document.querySelectorAll("#facts dd")].map((fact) => [fact.dataset.fact, fact.textContent]),
    ),
  }));
}

export async function submit(page, code, button = "submit") {
  await page.$eval(
    "#source",
    (field, code) => Object.assign(field, { value: code }).dispatchEvent(new Event("input")),
    code,
  );
  return verdictAfter(page, () => page.click(`#${button}`));
}
