// The Python package's pictures in a real JupyterLab, in a notebook that it does not trust.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import test from "node:test";
import { folder, write } from "./command.js";
import { isFirefox, launch } from "./harness.js";

const { VIRTUAL_ENV } = process.env;
assert(VIRTUAL_ENV, "set VIRTUAL_ENV to one with nrooks and JupyterLab, as scripts/test does");

const DRAW = `import json, nrooks
boards = [nrooks.Board([[rook // 2, rook % 2] for rook in range(count)]) for count in (4, 60)]
print(json.dumps([shown._repr_html_() for board in boards for shown in (board, board.plan())]))`;

function notebook() {
  const pictures = JSON.parse(execFileSync(join(VIRTUAL_ENV, "bin/python"), ["-c", DRAW]));
  const outputs = pictures.map((html) => ({ output_type: "display_data", metadata: {}, data: { "text/html": html } }));
  const cell = { cell_type: "code", id: "a", metadata: {}, execution_count: 1, source: "", outputs };
  const metadata = { kernelspec: { name: "python3", display_name: "Python 3" } };
  return JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata, cells: [cell] });
}

/** Starts JupyterLab on a free port, with all its files in the test's folder, and gives its address. */
async function serve(t) {
  const folders = ["CONFIG", "DATA", "RUNTIME"].map((kind) => [`JUPYTER_${kind}_DIR`, join(folder, kind)]);
  const options = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--port=0",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
  ];
  const env = { ...process.env, ...Object.fromEntries(folders), IPYTHONDIR: folder };
  const server = spawn(join(VIRTUAL_ENV, "bin/jupyter-lab"), options, { cwd: folder, env });
  t.after(() => server.kill("SIGKILL") && once(server, "exit"));
  let log = "";
  return new Promise((resolve, reject) => {
    server.on("exit", () => reject(new Error(log)));
    server.stderr.on("data", (text) => {
      log += text;
      const [, root, token] = log.match(/(http:\/\/127.0.0.1:[1-9]\d*\/lab)(\?token=\w+)\s/) ?? [];
      if (root) resolve((file) => `${root}/tree/${file}${token}`);
    });
  });
}

test("boards and plans show in a notebook that is not trusted", { skip: isFirefox, timeout: 120_000 }, async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  const [addressOf, page] = [await serve(t), await browser.newPage()];
  await page.goto(addressOf(write("downloaded.ipynb", notebook())));
  const outputs = page.locator(".jp-OutputArea-output");
  await outputs.nth(3).waitFor({ timeout: 90_000 });
  assert.equal(await outputs.locator("iframe").count(), 0, "the notebook is not trusted");
  const widths = await outputs.locator("img").evaluateAll(async (images) => {
    await Promise.all(images.map((image) => image.decode()));
    return images.map((image) => image.naturalWidth);
  });
  assert.deepEqual(widths, [400, 400, 560, 560]);
  assert.doesNotMatch((await outputs.allTextContents()).join(), /\d/);
});
