import { availableParallelism } from 'node:os';
import { execa } from 'execa';
import { packagePath } from '../../src/base/installation.ts';
import type { JudgeResult } from '../../src/index.ts';
import { folderWith, inTurns, JUDGE, judgeJson, median, type Row, timed, WATCHED_JUDGE } from '../kit.ts';

const SOLUTION = packagePath('reference/break-the-wall/accepted.cpp');
const LOOP = `for input in "$1"/*.in; do ./"$0" <"$input" >out; cmp -s out "\${input%.in}.out" || exit 2; done`;

export default async function* (): AsyncGenerator<Row> {
  yield* tinyCases();
  yield* accuracy();
  yield* wholeSuite();
  yield* underLoad();
}

async function* tinyCases(): AsyncGenerator<Row> {
  const cwd = folderWith({ 'no-namespaces.json': '{ "sandbox": { "disable": ["namespaces"] } }' });
  for (const count of ['200', '2000', '20000'])
    await timed([...JUDGE, 'gen', '-p', '2206', '--max-size', '6', '--count', count, '--seed', '1', '--out', count], {
      cwd,
    });
  await timed(['g++', '-O2', '-o', 'dynamic', SOLUTION], { cwd });
  await timed(['g++', '-O2', '-static', '-o', 'static', SOLUTION], { cwd });
  const judged =
    (file: string, cases: string, ...more: string[]) =>
    async (): Promise<number> =>
      (await timed([...JUDGE, file, '--cases', cases, ...more], { cwd, oneCore: true })).ms;
  await judged(SOLUTION, '200')();

  for (const build of ['dynamic', 'static']) {
    const loop = async (): Promise<number> =>
      (await timed(['bash', '-c', LOOP, build, '200'], { cwd, oneCore: true })).ms;
    const [ours = 0, shell = 0] = await inTurns(9, judged(`./${build}`, '200'), loop);
    const measured = `${(ours / shell).toFixed(2)} of the shell loop (${ours.toFixed(0)} ms / ${shell.toFixed(0)} ms)`;
    yield {
      what: `200 tiny cases, the same ${build} binary`,
      measured,
      target: 'at most 0.8',
      met: ours <= 0.8 * shell,
    };
  }

  const ways = [[], ['--config', 'no-namespaces.json'], ['--no-sandbox']];
  const [confined = 0, filtered = 0, free = 0] = await inTurns(
    5,
    ...ways.map((flags) => judged('./static', '2000', ...flags)),
  );
  for (const [what, ms] of [
    ['confinement', confined],
    ['confinement without namespaces', filtered],
  ] as const) {
    const costMs = (ms - free) / 2000;
    yield { what, measured: `${costMs.toFixed(2)} ms a run`, target: 'at most 0.3 ms', met: costMs <= 0.3 };
  }
  const ratio = (await judged('./static', '20000')()) / confined;
  yield {
    what: '20,000 cases against 2,000',
    measured: `${ratio.toFixed(1)} times as long`,
    target: 'at most 10',
    met: ratio <= 10,
  };
}

async function* accuracy(): AsyncGenerator<Row> {
  const cwd = folderWith({ ...emptyCases(5), 'empty.c': 'int main(void) { return 0; }' });
  const measure = async (file: string): Promise<{ ms: number; mib: number; measured: string }> => {
    const { result } = await judgeJson<JudgeResult>([file, '--cases', 't'], { cwd, oneCore: true });
    const [ms, mib] = [
      median(result.cases.map(({ cpuMs }) => cpuMs)),
      median(result.cases.map(({ peakKiB }) => (peakKiB ?? 0) / 1024)),
    ];
    return { ms, mib, measured: `${ms.toFixed(1)} ms, ${mib.toFixed(1)} MiB` };
  };
  const burn = await measure(packagePath('bench/programs/burn.c'));
  const isClose = Math.abs(burn.ms - 500) <= 15 && Math.abs(burn.mib - 100) <= 4;
  yield {
    what: 'burns 500 ms and touches 100 MiB',
    measured: burn.measured,
    target: 'within 15 ms and 4 MiB',
    met: isClose,
  };
  const empty = await measure('empty.c');
  yield {
    what: 'an empty static program',
    measured: empty.measured,
    target: 'under 2 ms and 2 MiB',
    met: empty.ms < 2 && empty.mib < 2,
  };
}

async function* wholeSuite(): AsyncGenerator<Row> {
  for (const id of ['rectangle-escape', 'break-the-wall', 'range-sum-2d']) {
    const empty = { JUDGE_CACHE_DIR: folderWith() };
    const built = await timed([...WATCHED_JUDGE, 'gen', '-p', id, '--suite', '--out', folderWith()], {
      oneCore: true,
      env: empty,
    });
    const measured = `${(built.ms / 1000).toFixed(2)} s, peak ${built.peakMiB.toFixed(0)} MiB`;
    yield {
      what: `${id}: the suite from an empty cache`,
      measured,
      target: 'under 3 s and 250 MiB',
      met: built.ms < 3000 && built.peakMiB < 250,
    };

    const overhead = async (): Promise<number> => {
      const { ms, result } = await judgeJson<JudgeResult>([packagePath('reference', id, 'accepted.cpp')], {
        oneCore: true,
      });
      return ms - result.cases.reduce((sum, { wallMs }) => sum + wallMs, 0);
    };
    await overhead();
    const [ms = 0] = await inTurns(5, overhead);
    yield {
      what: `${id}: a warm suite, beyond its runs`,
      measured: `${ms.toFixed(0)} ms`,
      target: 'at most 300 ms',
      met: ms <= 300,
    };
  }
}

async function* underLoad(): AsyncGenerator<Row> {
  const cwd = folderWith({
    ...emptyCases(200),
    'spin.c': 'int main(void) { for (volatile int i = 0; i < 60000000; i++); }',
  });
  const { result: alone } = await judgeJson<JudgeResult>(['spin.c', '--cases', 't', '--case', '1*', '--jobs', '1'], {
    cwd,
  });
  const limit = `${Math.round(2 * median(alone.cases.map(({ cpuMs }) => cpuMs)))}ms`;
  const hogs = Array.from({ length: availableParallelism() }, () =>
    execa('timeout', ['300', 'sh', '-c', 'while :; do :; done'], { reject: false, detached: true }),
  );
  try {
    const { result } = await judgeJson<JudgeResult>(['spin.c', '--cases', 't', '--all', '--time-limit', limit], {
      cwd,
    });
    const failed = result.cases.filter(({ verdict }) => verdict !== 'AC').length;
    yield {
      what: `200 runs at half of a ${limit} limit, every core busy`,
      measured: `${failed} false TLE`,
      target: 'none',
      met: failed === 0,
    };
  } finally {
    for (const hog of hogs) hog.kill();
  }
}

function emptyCases(count: number): Record<string, string> {
  return Object.fromEntries(
    Array.from({ length: count }, (_, n) => ['in', 'out'].map((kind) => [`t/${n}.${kind}`, ''])).flat(),
  );
}
