// Finds the syntax errors of a learner's JavaScript. It is parsed with nothing of ours after it, so
// that no error can quote our wrapper.

/** Throws the first syntax error of `code`, and runs none of it. */
export function checkSyntax(/** @type {string} */ code) {
  try {
    // The function keeps the code's declarations out of the global scope.
    new Function("eval(arguments[0])")(`throw null;${code}\n//# sourceURL=solution.js`);
  } catch (error) {
    if (error !== null) throw unmatchedBracketIn(code) ?? error;
  }
}

/**
 * Looks for a closing bracket that closes nothing. A browser often blames something else, such as
 * the `return` that the bracket leaves outside its function.
 */
function unmatchedBracketIn(/** @type {string} */ code) {
  for (const { 0: bracket, index } of code.matchAll(/[)\]}]/g)) {
    const before = code.slice(0, index);
    // The second test passes over a bracket in a comment.
    if (!isFunctionBody(before) || isFunctionBody(before + bracket)) continue;
    return Object.assign(new SyntaxError(`unmatched '${bracket}'`), { line: before.split("\n").length });
  }
  return undefined;
}

function isFunctionBody(/** @type {string} */ code) {
  try {
    new Function(code);
    return true;
  } catch {
    return false;
  }
}
