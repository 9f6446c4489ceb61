import { availableParallelism } from 'node:os';
import { packagePath } from '../../src/base/installation.ts';
import type { StressResult } from '../../src/index.ts';
import { withSession } from '../../src/session/session.ts';
import { CACHE, folderWith, inTurns, judgeJson, type Row, timed, WATCHED_JUDGE } from '../kit.ts';

const solution = (name: string): string => packagePath('reference', name);
const LOOP = 'for i in $(seq "$0"); do ./gen "$i" >in; "$@" <in >out; ./ref <in >ans; cmp -s out ans || exit 2; done';
const MISTAKES = [
  'rectangle-escape/start-equals-target.py',
  'rectangle-escape/down-checks-old-row.cpp',
  'rectangle-escape/target-overwrites-wall.cpp',
  'break-the-wall/one-visited-array.cpp',
  'break-the-wall/goal-only-on-neighbours.py',
  'break-the-wall/no-search-without-walls.py',
  'break-the-wall/depth-first.cpp',
  'break-the-wall/grid-never-read.py',
  'range-sum-2d/row-major-run.py',
];

export default async function* (): AsyncGenerator<Row> {
  yield* speed();
  yield* mistakes();
  yield await largeInputs();
}

async function* speed(): AsyncGenerator<Row> {
  const cwd = folderWith();
  await timed(['g++', '-O2', '-o', 'gen', packagePath('bench/programs/wall-generator.cpp')], { cwd });
  await timed(['g++', '-O2', '-o', 'ref', solution('break-the-wall/accepted.cpp')], { cwd });
  await timed(['javac', '-d', '.', solution('break-the-wall/Accepted.java')], { cwd });
  // The interpreter itself: a version manager's shim would make the loop many times slower.
  const python = (await timed(['python3', '-c', 'import sys; print(sys.executable)'])).stdout;
  const contenders = [
    { name: 'C++', file: 'accepted.cpp', command: ['./ref'], loops: 400, least: 7 },
    {
      name: 'Python',
      file: 'accepted.py',
      command: [python, '-S', solution('break-the-wall/accepted.py')],
      loops: 50,
      least: 25,
    },
    { name: 'JavaScript', file: 'accepted.js', command: [process.execPath, 'main.cjs'], loops: 40, least: 15 },
    { name: 'Java', file: 'Accepted.java', command: ['java', '-XX:+UseSerialGC', 'Accepted'], loops: 30, least: 50 },
  ];
  await timed(['cp', solution('break-the-wall/accepted.js'), 'main.cjs'], { cwd });

  for (const { name, file, command, loops, least } of contenders) {
    const rate =
      (...more: string[]) =>
      async (): Promise<number> => {
        const args = [
          'stress',
          solution(`break-the-wall/${file}`),
          '--max-size',
          '6',
          '--seed',
          '1',
          '--blind',
          ...more,
        ];
        const { result } = await judgeJson<StressResult>(args, { oneCore: true });
        return (1000 * result.iterations) / result.elapsedMs;
      };
    const loop = async (): Promise<number> =>
      (1000 * loops) / (await timed(['bash', '-c', LOOP, String(loops), ...command], { cwd, oneCore: true })).ms;
    await rate('--iterations', '1')();
    const bare = (): Promise<number> => bareRate(solution(`break-the-wall/${file}`));
    const [warm = 0, cold = 0, shell = 0, most = 0] = await inTurns(
      3,
      rate('--for', '5s'),
      rate('--for', '1s', '--cold'),
      loop,
      bare,
    );
    const measured = `${(warm / shell).toFixed(1)}× the shell loop (${warm.toFixed(0)} a second; the host alone ${most.toFixed(0)}; --cold ${cold.toFixed(0)}; the loop ${shell.toFixed(0)})`;
    yield { what: name, measured, target: `at least ${least}×`, met: warm >= least * shell };
  }
}

/** The runs a second of a started warm host, given one input again and again, with nothing generated, solved or compared. */
async function bareRate(path: string): Promise<number> {
  const pin = (cores: string): Promise<unknown> => timed(['taskset', '-a', '-p', '-c', cores, String(process.pid)]);
  const allCores = `0-${availableParallelism() - 1}`;
  process.env.JUDGE_CACHE_DIR = CACHE;
  await pin('0');
  return withSession({}, async ({ builder, pool }) => {
    const program = await builder.buildOrFault({ path }, 'the solution');
    const launch = await program.warmLaunch({ timeMs: 2000, memoryMiB: 400, outputMiB: 1 });
    if (!launch) throw new Error(`${path} has no warm host`);
    const host = await pool.dedicated();
    const runs = Array.from({ length: 128 }, () => ({
      stdin: Buffer.from('5 5\n01000\n01010\n00010\n11100\n00010\n'),
    }));
    await host.runSome(launch, runs, { warm: true });
    const started = performance.now();
    let count = 0;
    while (performance.now() - started < 2000) count += (await host.runSome(launch, runs, { warm: true })).length;
    return (1000 * count) / (performance.now() - started);
  }).finally(() => pin(allCores));
}

async function* mistakes(): AsyncGenerator<Row> {
  for (const name of MISTAKES) {
    const times: number[] = [];
    for (const seed of ['0', '1', '2', '3']) {
      const { ms, result } = await judgeJson<StressResult>(['stress', solution(name), '--seed', seed]);
      times.push(result.counterexample?.isMinimal ? ms : Number.POSITIVE_INFINITY);
    }
    // The first run includes the build.
    const slowest = Math.max(...times.slice(1));
    yield {
      what: `${name}, found and shrunk`,
      measured: `${(slowest / 1000).toFixed(2)} s at worst`,
      target: 'within 2 s',
      met: slowest <= 2000,
    };
  }
}

async function largeInputs(): Promise<Row> {
  const cwd = folderWith({ 'count.sh': 'wc -c' });
  const args = [
    'stress',
    'count.sh',
    '--ref',
    'count.sh',
    '--input',
    'n; a[n]; 1 <= n <= 2e6; 1 <= a <= 1e9',
    '--seed',
    '1',
  ];
  const peakAfter = async (time: string): Promise<number> =>
    (await timed([...WATCHED_JUDGE, ...args, '--for', time], { cwd })).peakMiB;
  const [early, late] = [await peakAfter('10s'), await peakAfter('30s')];
  return {
    what: 'Peak memory of a hunt with inputs of 20 MB',
    measured: `${early.toFixed(0)} MiB after 10 s, ${late.toFixed(0)} MiB after 30 s`,
    target: 'at most 20% more',
    met: late <= 1.2 * early,
  };
}
