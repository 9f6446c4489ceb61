// Loaded before a JavaScript program, this reports its steps by site. V8 counts the program's own blocks; the built-in
// functions that run over a whole array or string are wrapped, since V8 counts nothing inside them.
'use strict';

const { writeSync } = require('node:fs');
const { Session } = require('node:inspector');

/** Steps for each item. */
const [VISIT, COPY, CHARACTER] = [0.5, 0.1, 0.02];
/** V8 drops an array's first item in place, unless the array is large enough to have pages of its own. */
const LARGE_ARRAY = 16384;

const bulk = [];
const TypedArray = Object.getPrototypeOf(Int32Array);
const { indexOf } = Array.prototype;
const textIndexOf = String.prototype.indexOf;

const from = (index, { length }) => (index < 0 ? Math.max(0, length + index) : Math.min(length, index ?? 0));
const searched = (items, found, start) => Math.max(0, (found < 0 ? items.length : found) - from(start, items));
const whole = (rate) => (items) => items.length * rate;
const made = (rate) => (_, result) => (result.length ?? result.size) * rate;

const SEQUENCE_COSTS = {
  indexOf: (items, found, args) => searched(items, found, args[1]) * VISIT,
  lastIndexOf: (items, found) => (items.length - found) * VISIT,
  includes: (items, isFound, args) => searched(items, isFound ? indexOf.apply(items, args) : -1, args[1]) * VISIT,
  fill: (items, _, args) => (from(args[2] ?? items.length, items) - from(args[1], items)) * COPY,
  sort: (items) => items.length * Math.log2(items.length + 1),
  slice: made(COPY),
  reverse: whole(COPY),
  join: whole(VISIT),
};

wrap(Array.prototype, {
  ...SEQUENCE_COSTS,
  concat: made(COPY),
  unshift: whole(COPY),
  shift: (items) => (items.length > LARGE_ARRAY ? items.length * COPY : 0),
  splice: (items, removed, args) => (items.length - from(args[0], items) + removed.length) * COPY,
});
wrap(TypedArray.prototype, { ...SEQUENCE_COSTS, set: (_, __, args) => args[0].length * COPY });
wrap(Array, { from: made(VISIT) });
wrap(Object, { keys: made(VISIT), values: made(VISIT), entries: made(VISIT) });
wrap(Math, { max: (_, __, args) => args.length * VISIT, min: (_, __, args) => args.length * VISIT });
wrap(String.prototype, {
  indexOf: (text, found, args) => searched(text, found, args[1]) * CHARACTER,
  includes: (text, _, args) => searched(text, textIndexOf.apply(text, args), args[1]) * CHARACTER,
  lastIndexOf: (text, found) => (text.length - found) * CHARACTER,
  split: whole(VISIT),
  replace: whole(CHARACTER),
  replaceAll: whole(CHARACTER),
});

for (const name of [
  'Set',
  'Map',
  ...Object.getOwnPropertyNames(globalThis).filter((each) => /^\w+\dArray$/.test(each)),
]) {
  const site = { steps: 0 };
  bulk.push(site);
  globalThis[name] = new Proxy(globalThis[name], {
    construct(type, args, subtype) {
      const made = Reflect.construct(type, args, subtype === globalThis[name] ? type : subtype);
      // A view of a buffer copies nothing.
      if (args[0]?.byteLength === undefined || ArrayBuffer.isView(args[0]))
        site.steps += made.size ?? made.length * COPY;
      return made;
    },
  });
}

function wrap(owner, costs) {
  for (const name in costs) {
    const [original, cost, site] = [owner[name], costs[name], { steps: 0 }];
    bulk.push(site);
    owner[name] = function (...args) {
      const result = original.apply(this, args);
      site.steps += cost(this, result, args) || 0;
      return result;
    };
  }
}

const session = new Session();
session.connect();
session.post('Profiler.enable');
session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });

/** A program may print in an exit listener of its own, so this comes after all of them. */
const { emit } = process;
process.emit = function (event, ...args) {
  const hadListeners = emit.call(this, event, ...args);
  if (event === 'exit') session.post('Profiler.takePreciseCoverage', (_, { result }) => report(result));
  return hadListeners;
};

function report(scripts) {
  let line = bulk.reduce((text, { steps }, index) => (steps >= 1 ? `${text} ${index}=${Math.floor(steps)}` : text), '');
  const own = scripts.filter(({ url }) => url.startsWith('file:') && !url.endsWith('/steps.cjs'));
  for (const [index, { functions }] of own.entries())
    for (const { startOffset, endOffset, count } of functions.flatMap(({ ranges }) => ranges))
      if (count > 0) line += ` ${index}:${startOffset}-${endOffset}=${count}`;
  writeSync(2, `\njudge-steps${line}\n`);
}
