// Notices when a learner's code changes JavaScript's built-in objects, as with
// `Array.prototype.sum = …`. Such a change cannot always be undone, and would outlive the code.

const BUILT_IN_CLASSES = [Array, BigInt, Function, Int32Array, Map, Number, Object, Set, String];
const BUILT_INS = [Math, JSON, ...BUILT_IN_CLASSES, ...BUILT_IN_CLASSES.map(({ prototype }) => prototype)];

/** Every key and value of the built-in objects, in one list. It calls none of their methods. */
function builtInProperties() {
  const properties = [];
  for (const object of BUILT_INS) {
    for (const key of Reflect.ownKeys(object)) {
      properties[properties.length] = key;
      properties[properties.length] = Reflect.getOwnPropertyDescriptor(object, key)?.value;
    }
  }
  return properties;
}

/** Returns a function that tells whether the built-in objects have changed since this call. */
export function watchBuiltIns() {
  const before = builtInProperties();
  const { is } = Object;
  return () => {
    const now = builtInProperties();
    let index = 0;
    while (index < now.length && is(now[index], before[index])) index++;
    return index !== now.length || index !== before.length;
  };
}
