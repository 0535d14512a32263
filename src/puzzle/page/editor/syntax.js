// Finds the parts of a program that get a colour. It reads words and not grammar, so it also works
// on code that is half typed.

/** @typedef {{kind: string, start: number, text: string}} Token */

export const OPENERS = "([{";
export const CLOSERS = ")]}";

/** @type {(words: string) => RegExp} */
const anyWordOf = (words) => new RegExp(`(?<![\\w$.])(?:${words.trim().split(/\s+/).join("|")})(?![\\w$])`);

/** A string on one line. One that is not closed yet ends with its line. */
const ONE_LINE_STRING = /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/;

const SHARED_PATTERNS = {
  number: /(?<![\w$])\d[\w.]*/,
  function: /(?<![\w$])[A-Za-z_$][\w$]*(?=\()/,
  bracket: /[()[\]{}]/,
};

/**
 * For each language, the pattern of each kind of token. Where two match at one place, the first wins.
 * @type {Record<string, Record<string, RegExp>>}
 */
const TOKEN_PATTERNS = {
  python: {
    comment: /#.*/,
    string: new RegExp(`"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|${ONE_LINE_STRING.source}`),
    keyword: anyWordOf(`
      and as assert async await break class continue def del elif else except False finally for from global if
      import in is lambda None nonlocal not or pass raise return self True try while with yield`),
    ...SHARED_PATTERNS,
  },
  javascript: {
    comment: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/,
    string: new RegExp(`\`(?:\\\\[^]|[^\`\\\\])*\`?|${ONE_LINE_STRING.source}`),
    keyword: anyWordOf(`
      async await break case catch class const continue default delete do else export extends false finally for
      function if import in Infinity instanceof let new null of return static super switch this throw true try
      typeof undefined var void while yield`),
    ...SHARED_PATTERNS,
  },
};

/** @type {(text: string, language: string) => Token[]} */
export function tokensOf(text, language) {
  const kinds = Object.keys(TOKEN_PATTERNS[language]);
  const groups = kinds.map((kind) => `(?<${kind}>${TOKEN_PATTERNS[language][kind].source})`);
  return Array.from(text.matchAll(new RegExp(groups.join("|"), "g")), (match) => ({
    kind: kinds.find((kind) => match.groups?.[kind]) ?? "",
    start: match.index,
    text: match[0],
  }));
}

/**
 * For the position of each bracket that has a partner, the position of that partner.
 * @type {(tokens: Token[]) => Map<number, number>}
 */
export function bracketPartners(tokens) {
  const partners = new Map();
  /** @type {Token[]} */
  const open = [];
  for (const bracket of tokens.filter(({ kind }) => kind === "bracket")) {
    const opener = open.at(-1);
    if (OPENERS.includes(bracket.text)) open.push(bracket);
    else if (opener?.text === OPENERS[CLOSERS.indexOf(bracket.text)]) {
      open.pop();
      partners.set(opener.start, bracket.start).set(bracket.start, opener.start);
    }
  }
  return partners;
}
