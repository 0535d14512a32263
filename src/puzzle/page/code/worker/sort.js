// Makes `sort` treat a faulty comparator as it does on LeetCode, which runs V8.
//
// V8 only asks whether a later item belongs before an earlier one, which a negative number says.
// So `(a, b) => a > b` moves nothing there. Firefox asks the opposite question, and sorts with it.

/** @typedef {(a: unknown, b: unknown) => unknown} Comparator */

/**
 * Replaces `sort` and `toSorted` of every array.
 * @param {() => void} onBoolean Is called whenever a comparator tells two items apart only by true and false.
 */
export function sortAsLeetCodeDoes(onBoolean) {
  const asksTheOpposite = [1, 0].sort((a, b) => Number(a > b))[0] === 0;

  /** @type {(compare: Comparator) => Comparator} */
  function adapted(compare) {
    /** @type {(later: unknown, earlier: unknown) => boolean} */
    function belongsBefore(later, earlier) {
      const order = compare(later, earlier);
      if (typeof order === "boolean" && compare(earlier, later) === !order) onBoolean();
      // Unlike `Number`, the plus refuses a BigInt, as `sort` does.
      return +(/** @type {number} */ (order)) < 0;
    }
    return asksTheOpposite ? (a, b) => (belongsBefore(b, a) ? 1 : 0) : (a, b) => (belongsBefore(a, b) ? -1 : 0);
  }

  for (const name of ["sort", "toSorted"]) {
    const builtIn = Reflect.get(Array.prototype, name);
    /** @type {(this: unknown[], compare?: Comparator) => unknown[]} */
    function sort(compare) {
      return builtIn.call(this, typeof compare === "function" ? adapted(compare) : compare);
    }
    Reflect.set(Array.prototype, name, sort);
  }
}
