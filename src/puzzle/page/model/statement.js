// Finds the board in a pasted problem statement or LeetCode panel.
//
// A board follows each `Input` label, and the rest of such a text is prose. The command has the
// same rule in `format/board/statement.rs`, and `tests/fixtures/boards/pastes.json` is run through
// both.

/** @typedef {{kind: "start" | "input" | "printed" | "answer", text: string}} LabelledPart */

/** @type {[LabelledPart["kind"], string[]][]} */
const PART_LABELS = [
  ["input", ["input", "输入", "最后执行的输入"]],
  ["printed", ["stdout", "标准输出"]],
  ["answer", ["output", "expected", "explanation", "输出", "预期结果", "解释"]],
];

const LABEL_WORDS = PART_LABELS.flatMap(([, words]) => words).join("|");

/** Matches a label as in `Input:` or `- **Input 2:**`, one that ends its line, or `expected = 3`. */
const PART_LABEL = new RegExp(
  String.raw`(?<=^|[\s\])}])(?:- )?[*>]*(${LABEL_WORDS})(?:[ *\d]*([:：])\**|[ *\d]*$|(?<=expected)( =)(?!.*\[))`,
  "gim",
);

/**
 * Matches a line that could be the caption of a button or a tab, such as `View less` or `Case 2`.
 * Any other line with a digit or a mark in it might say something about the board.
 */
const CAPTION = /^([\p{L} ]*| *Case *\d+ *)$/u;

/** Matches a Markdown fence, with the name of its language. */
const FENCE = /^ *```[\w+]* *$/gm;

/**
 * Splits a paste into the text of each board that it holds, and the lines of its prose. What a
 * solution printed is in neither.
 * @type {(paste: string) => {boards: string[], prose: string[]}}
 */
export function boardsAndProse(paste) {
  const text = paste
    .replace(/\r\n?/g, "\n")
    .replace(/[^\S\n]|\u200b/g, " ")
    .replace(FENCE, "");
  const parts = labelledParts(text);
  const isStatement = parts.some(({ kind }) => kind === "input");
  // Pairs with no brackets have no clear end, so nothing after them is taken for prose.
  if (!isStatement && !/[\])}]/.test(parts[0].text)) return { boards: [text], prose: [] };
  const boards = [];
  const prose = [];
  for (const { kind, text } of parts) {
    const lines = text.split("\n");
    if (kind === "input") {
      const start = lines.findIndex((line) => !CAPTION.test(line));
      if (start < 0) continue;
      const [board, rest] = splitAfterList(lines.slice(start)) ?? splitAfterCount(lines.slice(start));
      boards.push(board.join("\n"));
      prose.push(rest);
    } else if (kind === "start" && !isStatement) {
      const [board, rest] = splitAfterList(lines) ?? [lines, []];
      boards.push([...board, ...rest.filter((line) => !CAPTION.test(line))].join("\n"));
    } else if (kind !== "printed") {
      // An answer's first line is the rest of its label's line.
      prose.push(kind === "answer" ? lines.slice(1) : lines);
    }
  }
  return { boards, prose: prose.flat() };
}

/**
 * Whether a line of prose is a list of numbers, or assigns one. Words may follow the list, but code
 * that builds one from a single item is no list: `grid = [[0] * n]` in a traceback, say.
 */
export function isListLine(/** @type {string} */ line) {
  const [, list, code] = line.match(/^(?:\p{L}[^=]*= *)?((?:\[[[(]|\{\{)[^\p{L}*]*)(.*)/u) ?? [];
  return list !== undefined && (code === "" || (list.match(/\d+/g) ?? []).length > 2);
}

/** @type {(text: string) => LabelledPart[]} */
function labelledParts(text) {
  /** @type {LabelledPart[]} */
  const parts = [];
  /** @type {LabelledPart["kind"]} */
  let kind = "start";
  let start = 0;
  for (const { 0: label, 1: word, 2: colon, 3: equals, index } of text.matchAll(PART_LABEL)) {
    const isInComment = /^ *%|#|\/[/*]/.test(text.slice(text.lastIndexOf("\n", index) + 1, index));
    const endsSentence = !colon && !equals && /^[a-z]/.test(word);
    if (isInComment || endsSentence) continue;
    parts.push({ kind, text: text.slice(start, index) });
    kind = PART_LABELS.find(([, words]) => words.includes(word.toLowerCase()))?.[0] ?? kind;
    start = index + label.length;
  }
  return [...parts, { kind, text: text.slice(start) }];
}

/**
 * Splits `lines` after the one that closes a list of pairs, if there is such a list.
 * @type {(lines: string[]) => [string[], string[]] | undefined}
 */
function splitAfterList(lines) {
  let depth = 0;
  let holdsPairs = false;
  for (const [at, line] of lines.entries()) {
    for (const character of line.replace(/(#|\/\/).*/, "")) {
      depth += Number("[({".includes(character)) - Number("])}".includes(character));
      holdsPairs ||= depth > 1;
    }
    if (holdsPairs && depth <= 0) return [lines.slice(0, at + 1), lines.slice(at + 1)];
  }
  return undefined;
}

/**
 * Splits `lines` after a judge's input, which is a count and then lines of numbers. Lines that
 * start with no count all belong to the board.
 * @type {(lines: string[]) => [string[], string[]]}
 */
function splitAfterCount(lines) {
  const end = /^ *\d+ *$/.test(lines[0]) ? lines.findIndex((line) => /\p{L}/u.test(line)) : -1;
  return end < 0 ? [lines, []] : [lines.slice(0, end), lines.slice(end)];
}
