import { join } from 'node:path';
import { folderWith, inTurns, JUDGE, type Row, timed } from '../kit.ts';

const PROBLEMS = 8000;
const ADD = '#include <cstdio>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n';
/** The least that any judge written for Node does: start one process, and pass on what it prints. */
const ONE_CHILD = `require('node:child_process').spawn('echo').stdout.pipe(process.stdout)`;

export default async function* (): AsyncGenerator<Row> {
  yield await warmRun();
  yield await libraryLookUp();
}

async function warmRun(): Promise<Row> {
  const cwd = folderWith({ 'a.cpp': ADD, input: '1 2\n' });
  const commands = [
    [...JUDGE, 'run', 'a.cpp', 'input'],
    [process.execPath, '-e', '0'],
    [process.execPath, '-e', ONE_CHILD],
  ];
  const measurements = commands.map((argv) => async () => (await timed(argv, { cwd })).ms);
  await inTurns(2, ...measurements);
  const [run = 0, bare = 0, least = 0] = await inTurns(31, ...measurements);
  const times = (ms: number): string => (ms / bare).toFixed(2);
  return {
    what: 'a warm judge run of a C++ program',
    measured: `${times(run)} times node -e 0 (${run.toFixed(0)} ms / ${bare.toFixed(0)} ms); Node with one child takes ${times(least)} times`,
    target: 'at most 1.5 times',
    met: run <= 1.5 * bare,
  };
}

async function libraryLookUp(): Promise<Row> {
  const folderOf = (number: number): string => `testcase/boj/${number}`;
  const library = folderWith({
    ...Object.fromEntries(
      Array.from({ length: PROBLEMS }, (_, n) => [`${folderOf(1000 + n)}/metadata.yaml`, 'timeLimitMs: 1000\n']),
    ),
    [`${folderOf(5000)}/1.in`]: '1 2\n',
    [`${folderOf(5000)}/1.out`]: '3\n',
  });
  const cwd = folderWith({ '5000.cpp': ADD, 'judge.config.json': JSON.stringify({ libraries: [library] }) });
  const measurements = [[], ['-p', join(library, folderOf(5000))]].map(
    (flags) => async () => (await timed([...JUDGE, '5000.cpp', ...flags], { cwd })).ms,
  );
  await inTurns(2, ...measurements);
  const [found = 0, named = 0] = await inTurns(21, ...measurements);
  return {
    what: 'finding one problem among 8,000',
    measured: `${(found - named).toFixed(0)} ms more than with its path (${found.toFixed(0)} ms against ${named.toFixed(0)} ms)`,
    target: 'under 50 ms',
    met: found - named < 50,
  };
}
