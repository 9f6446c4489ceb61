import { packagePath } from '../../src/base/installation.ts';
import { formatMs } from '../../src/base/units.ts';
import { judgeJson, type Part } from '../kit.ts';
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

const part: Part = async function* () {
  const { ms } = await judgeJson(['growth', ...argsFor('rectangle-escape', 'ScanLeadingEdge.java')]);
  yield {
    what: 'a Java solution with the default --for, builds included',
    measured: formatMs(ms),
    target: '15 s',
    met: ms <= 15_000,
  };
  yield* growthRows(
    SOLUTIONS.map(([problem, file, power]) => ({ name: `${problem}/${file}`, power, args: argsFor(problem, file) })),
  );
};

export default part;

function argsFor(problem: string, file: string): string[] {
  return [packagePath('reference', problem, file), '-p', problem];
}
