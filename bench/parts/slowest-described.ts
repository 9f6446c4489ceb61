import { readFileSync } from 'node:fs';
import { packagePath } from '../../src/base/installation.ts';
import { formatMs, plural } from '../../src/base/units.ts';
import type { SlowestResult } from '../../src/slowest/result.ts';
import { judgeJson, type Part } from '../kit.ts';

const FOR = '10s';
const LIST = 'n; a[n]; 1 <= n <= 2e5; 1 <= a <= 1e9';

/** `share` is the program's work as a share of its most, from the numbers on the input's first line. */
const PEAKS: { file: string; input: string; share(numbers: number[]): number }[] = [
  {
    file: 'windows.cpp',
    input: 'n k; a[n]; 1 <= k <= n <= 1200; 1 <= a <= 1e9',
    share: ([n = 0, k = 0]) => (k * (k - 1) * (n - k + 1)) / (801 * 800 * 400),
  },
  {
    file: 'ridge.py',
    input: 'x y z; 0 <= x, y, z <= 1e6',
    share: ([x = 0, y = 0]) => 1 / (1 + ((x + y - 1_150_000) / 90_000) ** 2 + ((x - y - 310_000) / 300_000) ** 2),
  },
  {
    file: 'Spike.java',
    input: 'a b c d e; 0 <= a, b, c, d, e <= 10000',
    share: ([a = 0, , c = 0, d = 0]) => 1 - Math.hypot(a - 1700, c - 8300, d - 4600) / 5000,
  },
];

/** Problems that are only a line of text, with no reference. */
const part: Part = async function* () {
  for (const { file, input, share } of PEAKS) {
    const { inputPath, tried } = await search(file, input);
    const [firstLine = ''] = readFileSync(inputPath ?? '', 'utf8').split('\n');
    const reached = share(firstLine.split(' ').map(Number));
    yield {
      what: `${file}, ${FOR}`,
      measured: `${Math.round(100 * reached)}% of its most work, at ${firstLine}, after ${plural(tried, 'input')}`,
      target: 'at least 90%',
      met: reached >= 0.9,
    };
  }
  for (const file of ['hash-map.cpp', 'hash-dict.py']) {
    const { verdict, origin, suiteSlowestCase, elapsedMs } = await search(file, LIST);
    yield {
      what: `${file}, with a limit of 1 s`,
      measured: `${verdict} on ${origin?.generator ?? suiteSlowestCase}, in ${formatMs(elapsedMs)}`,
      target: 'TLE',
      met: verdict === 'TLE',
    };
  }
};

export default part;

async function search(file: string, input: string): Promise<SlowestResult> {
  const path = packagePath('bench/programs/cost', file);
  return (await judgeJson<SlowestResult>(['slowest', path, '--input', input, '--for', FOR, '--time-limit', '1s']))
    .result;
}
