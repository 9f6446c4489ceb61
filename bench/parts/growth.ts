import { packagePath } from '../../src/base/installation.ts';
import type { Part } from '../kit.ts';
import { growthRows } from '../programs/cost/growth-rows.ts';

/** Bundled solutions, with the leading power of their cost in the generators' size. */
const SOLUTIONS: [problem: string, file: string, power: number][] = [
  ['rectangle-escape', 'accepted.cpp', 2],
  ['rectangle-escape', 'Accepted.java', 2],
  ['break-the-wall', 'accepted.py', 2],
  ['range-sum-2d', 'accepted.cpp', 2],
  ['rectangle-escape', 'scan-leading-edge.cpp', 3],
  ['rectangle-escape', 'ScanLeadingEdge.java', 3],
  ['rectangle-escape', 'scan-leading-edge.py', 3],
  ['range-sum-2d', 'sum-each-query.py', 3],
  ['rectangle-escape', 'scan-whole-rectangle.cpp', 4],
  ['rectangle-escape', 'ScanWholeRectangle.java', 4],
  ['rectangle-escape', 'scan-whole-rectangle.py', 4],
  ['break-the-wall', 'remove-each-wall.cpp', 4],
  ['break-the-wall', 'RemoveEachWall.java', 4],
  ['break-the-wall', 'remove-each-wall.py', 4],
];

const part: Part = () =>
  growthRows(
    SOLUTIONS.map(([problem, file, power]) => ({
      name: `${problem}/${file}`,
      power,
      args: [packagePath('reference', problem, file), '-p', problem],
    })),
  );

export default part;
