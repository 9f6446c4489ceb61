import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packagePath } from '../../src/base/installation.ts';
import { formatMs } from '../../src/base/units.ts';
import { judge } from '../../src/judge/judge.ts';
import { slowest } from '../../src/slowest/slowest.ts';
import { folderWith, median, type Part } from '../kit.ts';

/** Two thirds of the default. */
const FOR_MS = 20_000;
/** `SLOWEST_SAMPLING=1` gives random sampling as long, for comparison. */
const WITH_SAMPLING = Boolean(process.env.SLOWEST_SAMPLING);
const WALL_SHARE = `[] { long walls = 0; for (auto& row : grid) for (char cell : row) walls += cell == '1'; return 1.0 * walls / n / m; }()`;

/** Each is slow only near a point that the suite misses. */
const PEAKS = [
  {
    problem: 'rectangle-escape',
    near: 'a 710 × 140 rectangle',
    distance: 'squared((h - 710) / 80.0) + squared((w - 140) / 80.0)',
  },
  {
    problem: 'break-the-wall',
    near: 'a 620 × 810 grid with 22% walls',
    distance: `squared((n - 620) / 80.0) + squared((m - 810) / 80.0) + squared((${WALL_SHARE} - 0.22) / 0.05)`,
  },
  {
    problem: 'range-sum-2d',
    near: 'a 70 × 210 table',
    distance: 'squared((n - 70) / 12.0) + squared((m - 210) / 12.0)',
  },
];

/** Through the library, which alone offers sampling. */
const part: Part = async function* () {
  process.env.JUDGE_CACHE_DIR = folderWith();
  for (const { problem, near, distance } of PEAKS) {
    const file = withPeak(problem, distance);
    // The known worst is the same program, told that the input is at the peak.
    const atPeak = withPeak(problem, '0');
    for (const sampleOnly of WITH_SAMPLING ? [false, true] : [false]) {
      const { inputPath, cpuMs, suiteSlowestMs, tried } = await slowest({ file, problem, forMs: FOR_MS, sampleOnly });
      const share = await shareOfWorst(problem, file, atPeak, inputPath);
      const times = `${formatMs(cpuMs ?? 0)} after ${tried} inputs; the suite ${formatMs(suiteSlowestMs ?? 0)}`;
      yield {
        what: `${problem}, slow near ${near}, ${sampleOnly ? 'sampling' : 'climbing'} for ${formatMs(FOR_MS)}`,
        measured: `${Math.round(100 * share)}% of the worst time (${times})`,
        ...(!sampleOnly && { target: 'at least 90%', met: share >= 0.9 }),
      };
    }
  }
};

export default part;

function withPeak(problem: string, distance: string): string {
  const [solution, peak] = [`reference/${problem}/accepted.cpp`, 'bench/programs/narrow-peak.h'].map((path) =>
    readFileSync(packagePath(path), 'utf8'),
  );
  // The peak needs the sizes, which one solution keeps inside main.
  const opened = solution?.replace(/(int main\(\).*)(int n, m, k;)/s, '$2\n$1');
  return join(folderWith({ 'peak.cpp': `${opened}\n#define SQUARED_DISTANCE ${distance}\n${peak}` }), 'peak.cpp');
}

/** The two run in turns, so that both see the same machine. */
async function shareOfWorst(problem: string, file: string, atPeak: string, inputPath: string | null): Promise<number> {
  if (inputPath === null) throw new Error(`${file} does not build`);
  const time = async (program: string): Promise<number> =>
    (await judge({ file: program, problem, cases: dirname(inputPath) })).cases[0]?.cpuMs ?? Number.NaN;
  const shares: number[] = [];
  for (let round = 0; round < 3; round++) shares.push((await time(file)) / (await time(atPeak)));
  return median(shares);
}
