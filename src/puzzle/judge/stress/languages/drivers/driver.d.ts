// What a solution may name with no types installed: Node.js, and LeetCode's lodash.

declare module "*";
declare var Buffer: any, console: any, module: any, process: any, require: any, structuredClone: any, _: any;
