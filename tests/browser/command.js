// Runs the command, in a folder of its own.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

const { NROOKS } = process.env;
assert(NROOKS, "set NROOKS to the command, as scripts/test does");

export const folder = mkdtempSync(join(tmpdir(), "nrooks-"));
after(() => rmSync(folder, { recursive: true }));

export function nrooks(...args) {
  const { status, stdout, stderr } = spawnSync(NROOKS, args, { cwd: folder, encoding: "utf8", maxBuffer: 1e8 });
  assert(status === 0 || status === 1, stderr);
  return stdout.trim();
}

export function write(name, text) {
  writeFileSync(join(folder, name), text);
  return name;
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
