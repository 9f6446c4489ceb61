import { type Draw, sequence } from '../refit.ts';
import type { Rng } from '../rng.ts';
import type { Shape } from '../shape.ts';
import type { Domain } from '../values/item.ts';
import { againstSpfa, dense, diamonds, hub, lattice, longPath, unionChain } from './graphs.ts';
import { checkerboard, maze, snake } from './grids.ts';
import { gccCollisions, pythonCollisions } from './hash-keys.ts';
import {
  againstMedianOfThree,
  againstMiddlePivot,
  besidePowers,
  fewDistinct,
  fromIntegers,
  inOrder,
  organPipe,
  zigzag,
} from './lists.ts';
import { among, fibonacciRun, hardComposites, largestPrimes } from './numbers.ts';
import { fibonacci, lastDiffers, periodic, thueMorse, twoRuns } from './strings.ts';

/** The known killers, by the kind of part that they shape. No name comes twice. */
export const KILLERS = {
  values: {
    sorted: inOrder((count) => sequence(count, (index) => index)),
    reversed: inOrder((count) => sequence(count, (index) => count - 1 - index)),
    equal: fewDistinct(1),
    'few-distinct': fewDistinct(3),
    'organ-pipe': inOrder(organPipe),
    zigzag,
    'gcc-hash': fromIntegers(gccCollisions),
    'python-hash': fromIntegers((count, _, max) => pythonCollisions(count, max)),
    'middle-pivot': inOrder(againstMiddlePivot),
    'median-pivot': inOrder(againstMedianOfThree),
    powers: (count, domain, { rng }) => {
      const values = besidePowers(domain);
      return values.length > 0 ? sequence(count, () => rng.pick(values)) : undefined;
    },
    primes: among(largestPrimes),
    composites: among(hardComposites),
    'fibonacci-run': fibonacciRun,
  },
  tree: {
    path: { parent: (child) => child - 1 },
    'shuffled-path': { parent: (child) => child - 1, shuffled: true },
    star: { parent: () => 1 },
    caterpillar: { parent: (child) => (child % 2 === 0 ? child - 1 : child - 2) },
    broom: { parent: (child, vertices) => Math.min(child - 1, Math.ceil(vertices / 2)) },
    binary: { parent: (child) => child >> 1 },
    // As `unionChain`: a star whose edges start at its centre, then one whose edges end there.
    'two-stars': {
      parent: (child, vertices) => (child <= (vertices >> 1) + 1 ? 1 : (vertices >> 1) + 1),
      flipped: (child, vertices) => child > (vertices >> 1) + 1,
    },
  },
  graph: {
    'long-path': longPath,
    dense,
    lattice,
    spfa: againstSpfa,
    hub,
    diamonds,
    'union-chain': (vertices, edges) => {
      const count = Math.min(vertices - 1, edges);
      return sequence(count, (index) => unionChain(index, count, 1, vertices)).map(([u, v]) => ({ u, v }));
    },
  },
  pairs: {
    // Not all the same, or a program that remembers its answers would have one to find.
    widest: (_index, count, min, max, rng) => [min + slack(count, min, max, rng), max - slack(count, min, max, rng)],
    narrowest: (_index, _count, min, max, rng) => {
      const place = rng.int(min, max);
      return [place, place];
    },
    chained: (index, count, min, max) => unionChain(index, count, min, max),
  },
  string: { 'last-differs': lastDiffers, periodic, fibonacci, 'thue-morse': thueMorse, 'two-runs': twoRuns },
  grid: { snake: snake(false), 'swapped-snake': snake(true), maze, checkerboard },
  singles: {
    high: (domain, draw) => single(domain, () => domain.extreme('max', draw)),
    half: (domain, draw) => single(domain, () => halfway(domain, draw)),
    low: (domain, draw) => single(domain, () => domain.extreme('min', draw)),
    'beside-powers': (domain, { rng }) => rng.shuffle(besidePowers(domain))[0],
    prime: (domain, draw) => among(largestPrimes)(1, domain, draw)?.[0],
    composite: (domain, draw) => among(hardComposites)(1, domain, draw)?.[0],
  },
} satisfies { [Kind in keyof Shape]?: Record<string, Shape[Kind]> };

export type Kind = keyof typeof KILLERS;
export type KillerName = { [Each in Kind]: keyof (typeof KILLERS)[Each] }[Kind];

export const KINDS = Object.keys(KILLERS) as Kind[];

export function kindOf(name: string): Kind | undefined {
  return KINDS.find((kind) => Object.hasOwn(KILLERS[kind], name));
}

/** Several killers at once, each for its own kind of part. */
export function shapeOf(names: readonly string[]): Shape {
  const shape: Record<string, unknown> = {};
  for (const name of names) {
    const kind = kindOf(name);
    if (kind !== undefined) shape[kind] = (KILLERS[kind] as Record<string, unknown>)[name];
  }
  return shape;
}

function slack(count: number, min: number, max: number, rng: Rng): number {
  return rng.int(0, Math.min(Math.floor((max - min) / 20), Math.ceil(2 * Math.sqrt(count - 1))));
}

/** Strings have killers of their own. */
function single(domain: Domain, choose: () => unknown): unknown {
  return domain.lengths === undefined ? choose() : undefined;
}

function halfway(domain: Domain, draw: Draw): unknown {
  const top = domain.extreme('max', draw);
  return domain.lower(top, domain.distance(top) / 2n);
}
