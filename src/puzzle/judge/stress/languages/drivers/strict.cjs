// Goes before a solution that has failed. It makes a sort throw an error if its comparator returns
// true or false. Node.js would silently leave the array as it is.

for (const prototype of [Array.prototype, Object.getPrototypeOf(Int32Array.prototype)]) {
  for (const name of ["sort", "toSorted"].filter((name) => name in prototype)) {
    const sort = prototype[name];
    prototype[name] = function (compare) {
      return sort.call(this, compare && ((a, b) => refuseBoolean(compare(a, b))));
    };
  }
}

/** @param {unknown} order */
function refuseBoolean(order) {
  if (typeof order === "boolean") throw new TypeError("boolean comparator");
  return order;
}
