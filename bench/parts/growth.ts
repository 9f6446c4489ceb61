import { packagePath } from '../../src/base/installation.ts';
import { formatMs } from '../../src/base/units.ts';
import type { GrowthResult } from '../../src/growth/result.ts';
import { judgeJson, type Part } from '../kit.ts';

/** Bundled solutions, with the leading power of their cost in the generators' size. */
const SOLUTIONS: [problem: string, file: string, exponent: number][] = [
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
  let [close, longestMs] = [0, 0];
  for (const [problem, file, truth] of SOLUTIONS) {
    const { ms, result } = await judgeJson<GrowthResult>([
      'growth',
      packagePath('reference', problem, file),
      '-p',
      problem,
    ]);
    const { exponent, margin, referenceExponent, shape } = result;
    if (exponent !== null && Math.abs(exponent - truth) <= 0.5) close++;
    longestMs = Math.max(longestMs, ms);
    yield {
      what: `${problem}/${file}, truly ${truth}`,
      measured: `${exponent === null ? shape : `${exponent} ± ${margin}`}, the reference ${referenceExponent}`,
    };
  }
  yield {
    what: 'exponents within 0.5 of the truth',
    measured: `${close} of ${SOLUTIONS.length}`,
    target: '9 in 10',
    met: close >= 0.9 * SOLUTIONS.length,
  };
  yield {
    what: 'the longest run, build included',
    measured: formatMs(longestMs),
    target: '15 s',
    met: longestMs <= 15_000,
  };
};

export default part;
