// The page's own mathematics, against the command's. It needs no browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { BadBoard, listOf, readBoard } from "../../src/puzzle/page/model/lists.js";
import { bordersOf, fewestMoves, lineCounts, played, sum, targetsOf } from "../../src/puzzle/page/model/puzzle.js";
import { replayOf, wastedMoves } from "../../src/puzzle/page/model/replay.js";
import { randomBoard, withoutRook, withRook } from "../../src/puzzle/page/model/shapes.js";
import { Timeline } from "../../src/puzzle/page/model/timeline.js";
import { nrooks, planOf, write } from "./command.js";

const SHAPES = ["uniform", "row", "column", "corner", "cluster", "peaceful"];

function* cellSets(count, [rows, cols], first = 0) {
  if (count === 0) yield [];
  for (let cell = first; count > 0 && cell < rows * cols; cell++) {
    for (const rest of cellSets(count - 1, [rows, cols], cell + 1)) {
      // Some in row order and some not.
      yield rest.toSpliced(cell % count, 0, [Math.floor(cell / cols), cell % cols]);
    }
  }
}

function assertAgrees(board) {
  const { moves, slides } = planOf(write("board.txt", listOf(board)));
  assert.deepEqual(replayOf(board).slides, slides, listOf(board));
  const borders = [0, 1].flatMap((axis) => bordersOf(board, targetsOf(board), axis));
  const counted = sum(borders.map(({ surplus }) => Math.abs(surplus)));
  assert.deepEqual([fewestMoves(board), replayOf(board).minimum, counted], [moves, moves, moves], listOf(board));
}

const generated = (count, shape, seed = 0) =>
  readBoard(nrooks("generate", String(count), "--shape", shape, "--seed", String(seed))).board;

test("the count and the plan are the command's on every board up to 4×4", () => {
  const boards = [1, 2, 3, 4].flatMap((n) => [...cellSets(n, [n, n])].map((rooks) => ({ size: [n, n], rooks })));
  assert.equal(boards.length, 1 + 6 + 84 + 1820);
  boards.forEach(assertAgrees);
});

test("and on seeded large boards, and with spare lines", () => {
  for (const [seed, count] of [9, 30, 200, 1000].entries()) {
    for (const shape of SHAPES) {
      const { size, rooks } = generated(count, shape, seed);
      assertAgrees({ size, rooks });
      for (const share of [0.3, 0.8]) assertAgrees({ size, rooks: rooks.slice(0, Math.ceil(share * count)) });
    }
  }
  for (const rooks of cellSets(3, [3, 4])) assertAgrees({ size: [3, 4], rooks });
});

test("the wasted moves are those after which the command needs no fewer", () => {
  for (const size of [
    [5, 5],
    [6, 8],
  ]) {
    const board = { size, rooks: [0, 1, 2, 3, 4].map((row) => [row, 2]) };
    const [slides, steps] = [[], []];
    for (const [rook, col] of [
      [0, 4],
      [1, 0],
      [0, 0],
      [2, 4],
      [3, 3],
      [2, 1],
      [1, 4],
    ]) {
      const from = played(board, slides).rooks[rook];
      slides.push({ rook, from, to: [rook, col] });
      for (let at = from[1]; at !== col; at += Math.sign(col - at)) {
        steps.push({ rook, from: [rook, at], to: [rook, at + Math.sign(col - at)] });
      }
    }
    const needed = (count) => Number(nrooks("solve", listOf(played(board, steps.slice(0, count)))));
    const wasted = steps
      .map((step, index) => ({ ...step, index }))
      .filter(({ index }) => needed(index + 1) >= needed(index));
    assert(wasted.length > 3 && wasted.length < steps.length - 3);
    assert.deepEqual(wastedMoves({ ...board, slides }), wasted);
  }
});

test("rooks never meet, however often the pace changes", () => {
  for (const shape of ["corner", "cluster", "column"]) {
    const replay = replayOf(generated(15, shape));
    let timeline = new Timeline(replay, replay.slides);
    for (let [time, turn] = [0, 0]; time < timeline.ticks; time++, turn++) {
      const [before, together] = [timeline.at(time).rooks, turn % 5 === 3];
      ({ timeline, time } = timeline.repaced(time, together));
      assert.deepEqual(timeline.at(time).rooks, before);
      assert(timeline.slides.every((slide) => slide.together === together));
      for (let tick = 0; tick <= time + 1; tick++) assert.equal(new Set(timeline.at(tick).rooks.map(String)).size, 15);
    }
    assert.equal(timeline.at(timeline.ticks).made, replay.minimum);
  }
});

test("a pasted list is read as the command reads it", () => {
  for (const text of [
    "[[0,0],[1,0],[1,1]]",
    "\ufeffInput: rooks = [[0,0], [1,0],\u00a0[1,1]]\r\nOutput: 3",
    "Input\nrooks =\n[[0,0],[1,0],[1,1]]\n\nUse Testcase\nOutput\n4\nExpected\n3",
    "Wrong Answer\n12 / 600 testcases passed\nInput\nrooks =\n[[0,0],[1,0],[1,1]]\nStdout\n[0, 1, 1]\nOutput\n4\nExpected\n3",
    "输入\nrooks =\n[[0,0],[1,0],[1,1]]\n添加到测试用例\n输出\n4\n预期结果\n3",
    "输入：rooks = [[0,0],[1,0],[1,1]]\n输出：3\n解释：",
    "rooks = [(0, 0), (1, 0), (1, 1),]",
    "Example 1:\nInput: rooks = [[0,0],[1,0],[1,1]]",
    "int[][] rooks = {{0,0},{1,0},{1,1}};",
    "int rooks[3][2] = {{0,0},{1,0},{1,1}};",
    "const rooks = [[0,0],[1,0],[1,1]]; // mine",
    "# n = 3\nnp.array([[0,0],[1,0],[1,1]])",
    '{"rooks":[[0,0],[1,0]],"size":[4,4]}',
    '"row","col"\n0,0\n0,1',
    "row,col\r\n0,0\r\n1,0\r\n1,1\r\n",
    "0\t0\n\n1\t0\n1\t1",
    "3\n1 1\n2 1\n2 2\n",
    '{"size": [3, 5], "rooks": [[1,1],[2,4]]}',
  ]) {
    const { size, rooks } = planOf(write("board.txt", text));
    assert.deepEqual(readBoard(text).board, { size, rooks }, text);
  }
  const fromOne = "[[1,1],[3,1],[3,2]]";
  assert.deepEqual(readBoard(fromOne), {
    board: { size: [3, 3], rooks: planOf(fromOne, "--base", "1").rooks },
    base: 1,
  });
});

const PASTES = JSON.parse(readFileSync(new URL("../fixtures/boards/pastes.json", import.meta.url)));

for (const { name, lines, rooks, refused } of PASTES) {
  test(`a paste is ${refused ? "refused" : "read"}: ${name}`, () => {
    for (const ending of ["\n", "\r\n"]) {
      const read = () => readBoard(lines.join(ending)).board.rooks;
      if (refused) assert.throws(read, (error) => error instanceof BadBoard && error.message.includes(refused.page));
      else assert.deepEqual(read(), rooks);
    }
  });
}

test("a bad list is refused with its cause", () => {
  for (const [text, cause] of [
    ["", /no rooks/],
    ["[]", /no rooks/],
    ["[[0,0],[0,0]]", /two rooks stand on \(0, 0\)/],
    ["[[0,0],[0,2]]", /\(0, 2\) is off a board of 2×2/],
    ["[[0,-1]]", /off a board/],
    ["[[0,0],[1,0.5]]", /entry 2, “1,0.5”/],
    ["[[0,0],[1,0,1]]", /entry 2/],
    ["[[0,0],[1,0]", /cut short/],
    ["[[0,0],[1,0]][[2,2],[3,3]]", /more than one list/],
    ["[[0,0],[[2,2],[3,3]][1,0]]", /more than one list/],
    ["[[0,0],1,0]", /“1” is not in a pair/],
    ["[[0,0],[1,0]]\nother = [[0,0]]", /“other” is not in a pair/],
    ["0 0\n1 0\nlast = 0 0", /entry 3, “last = 0 0”/],
    ["3\n1 1\n2 2", /announces 3/],
    ["col,row\n0,0", /entry 1/],
    ['{"size":[1,5],"rooks":[[0,0],[0,1]]}', /2 rooks need/],
    ['{"size":[1,1001],"rooks":[[0,0]]}', /up to 1000×1000/],
  ]) {
    assert.throws(
      () => readBoard(text),
      (error) => error instanceof BadBoard && cause.test(error.message),
      text,
    );
  }
});

test("new and edited boards are valid, and have their shape", () => {
  for (const count of [1, 2, 7, 100]) {
    for (const shape of SHAPES) {
      const board = randomBoard(count, shape);
      const boards =
        count > 1 ? [board, withoutRook(board, 0), withRook(withoutRook(board, 0), [count - 1, 0])] : [board];
      for (const made of boards) assert.deepEqual(readBoard(JSON.stringify(made.rooks)).board, made);
      const used = [0, 1].map((axis) => lineCounts(board, axis).filter(Boolean).length);
      const known = { row: [1, 100], column: [100, 1], corner: [10, 10], peaceful: [100, 100] }[shape];
      if (count === 100 && known) assert.deepEqual(used, known);
    }
  }
});
