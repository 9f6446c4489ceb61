import { packagePath } from '../../src/base/installation.ts';
import type { Part } from '../kit.ts';
import { growthRows } from '../programs/cost/growth-rows.ts';

const INPUT = 'n; a[n]; 1 <= n <= 2e5; 1 <= a <= 1e9';

/** Programs whose work is in a library, or behind slow reading, with the power of their worst case. */
const PROGRAMS: [file: string, power: number][] = [
  ['sort.cpp', 1],
  ['erase-front.cpp', 2],
  ['hash-map.cpp', 2],
  ['in-list.py', 2],
  ['insert-front.py', 2],
  ['hash-dict.py', 2],
  ['index-of.js', 2],
  ['ScannerPairs.java', 2],
];

const part: Part = () =>
  growthRows(
    PROGRAMS.map(([name, power]) => ({
      name,
      power,
      args: [packagePath('bench/programs/cost', name), '--input', INPUT],
    })),
  );

export default part;
