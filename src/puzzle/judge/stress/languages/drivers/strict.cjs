// Goes before a solution that has failed. It makes a sort throw an error if its comparator tells
// two items apart only by true and false. Node.js would silently leave the array as it is.

for (const prototype of [Array.prototype, Object.getPrototypeOf(Int32Array.prototype)]) {
  for (const name of ["sort", "toSorted"].filter((name) => name in prototype)) {
    const sort = prototype[name];
    prototype[name] = function (compare) {
      return sort.call(this, compare && refusingBooleans(compare));
    };
  }
}

/** @param {(a: unknown, b: unknown) => unknown} compare */
function refusingBooleans(compare) {
  return (/** @type {unknown} */ a, /** @type {unknown} */ b) => {
    const order = compare(a, b);
    if (typeof order === "boolean" && compare(b, a) === !order) throw new TypeError("boolean comparator");
    return order;
  };
}
